"""How fast things are: `python -m benchmarks`."""

import shared.system.one_thread  # noqa: F401
