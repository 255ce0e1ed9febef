"""The finished tool: `python -m viewer`, or `splat-workshop`."""

import shared.system.one_thread  # noqa: F401
