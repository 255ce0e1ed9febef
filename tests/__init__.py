import shared.system.one_thread  # noqa: F401
