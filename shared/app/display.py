"""Opening a window, on whatever display there is."""

import sys
from functools import cache
from typing import Any

from shared.arrays import Size
from shared.gl.context import VERSIONS


class NoWindowError(Exception):
    """There is no display, or it has no OpenGL."""


def open_window(title: str, size: Size) -> Any:
    """A moderngl-window window with the best core context that there is."""
    for version in VERSIONS:
        try:
            window = _window_class()(
                title=title,
                size=size,
                gl_version=divmod(version // 10, 10),
                aspect_ratio=None,
            )
        except Exception as error:  # each platform has errors of its own
            cause = error
        else:
            window.exit_key = None  # it would destroy the context mid-frame
            return window
    raise NoWindowError(cause)


@cache
def _window_class() -> Any:
    # Imported here, since pyglet looks for a display as it loads.
    import pyglet

    pyglet.options.shadow_window = False
    # Size the window in points, and give it all of a HiDPI's pixels.
    pyglet.options.dpi_scaling = "stretch"
    from moderngl_window.context.pyglet import window as backend

    class TakesDrops(backend.PygletWrapper):
        def __init__(self, **options: Any) -> None:
            # moderngl-window refuses dropped files on macOS; pyglet does not.
            super().__init__(**options | {"file_drops": True})

        def dispatch_events(self: Any) -> None:
            super().dispatch_events()
            if sys.platform == "linux":
                self.display.select()  # a drop's last event comes only so

        def _event_drag_enter(self: Any, event: Any) -> None:
            # On X11, pyglet 2.1 crashes on a drag that offers under four
            # types. Ask for file names whatever is offered: it may say no.
            self._xdnd_source = event.xclient.data.l[0]
            self._xdnd_version = event.xclient.data.l[1] >> 24
            self._xdnd_format = self._xdnd_atoms["text/uri-list"]

    backend.PygletWrapper = TakesDrops  # type: ignore[misc]
    return backend.Window
