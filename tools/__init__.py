"""What builds the course site."""

import shared.system.one_thread  # noqa: F401
