"""What the viewer's window shows: the scene, the panel and the inspector."""

import textwrap
from collections import Counter
from dataclasses import replace
from typing import Any

from shared.app.caption import draw_image
from shared.app.frame import Frame
from shared.app.options import Options
from shared.app.stage import Stage
from shared.app.stopwatch import Stopwatch
from shared.app.window import StageWindow
from shared.arrays import BLACK, Color
from shared.formats.capture import Capture, nearest_axis
from shared.renderers.settings import Settings
from shared.scenes.orbit import Orbit
from shared.system.errors import WorkshopError, explained
from viewer import panel
from viewer.inspector import Inspector
from viewer.panel import Choice
from viewer.scene import VIEWS, Scene

MESSAGE_LETTERS = 50  # in a row of the panel
MESSAGE_INK = (255, 190, 120)
BACKGROUNDS = {"black": (0, 0, 0), "grey": (0.5, 0.5, 0.5), "white": (1, 1, 1)}


def all_choices(
    antialias: bool | None, background: Color
) -> dict[str, Choice]:
    backgrounds: dict[str, Color] = dict(BACKGROUNDS)
    if background not in backgrounds.values():
        backgrounds["yours"] = background
    modes = {"as the file": None, "on": True, "off": False}
    scales = {f"{scale:g}": scale for scale in (2, 1, 0.5, 0.25, 0.1)}
    return {
        "view": Choice("V", "view", {view: view for view in VIEWS}, "colour"),
        "degree": Choice("H", "SH degree", {str(n): n for n in range(4)}, 3),
        "scale": Choice("Z", "splat scale", scales, 1),
        "antialias": Choice("X", "antialias", modes, antialias),
        "background": Choice("B", "background", backgrounds, background),
    }


class ViewerDisplay(StageWindow):
    def __init__(
        self, window: Any, capture: Capture, orbit: Orbit, options: Options
    ) -> None:
        self.choices = all_choices(options.antialias, options.background)
        keys = [choice.key for choice in self.choices.values()]
        super().__init__(window, Stage("view", self.draw, keys, orbit))
        self.scene = Scene(self.gpu, capture, options.renderer)
        self.inspector: Inspector | None = None
        self.panel_shown = True
        self.message = ""
        self.frame_ms = 0.0

    def chosen(self, name: str) -> Any:
        return self.choices[name].key.value(self.stage.presses)

    @property
    def settings(self) -> Settings:
        chosen = map(self.chosen, ("antialias", "degree", "scale"))
        return replace(Settings(*chosen), time=self.stage.time)

    @property
    def timeline_shown(self) -> bool:
        return self.panel_shown and super().timeline_shown

    def tell(self, message: str) -> None:
        print(message)
        self.message = message
        self.exposed = True

    def pause(self) -> None:
        if self.stage.playback:
            self.stage.playback.playing = False

    def draw(self, frame: Frame) -> None:
        self.inspector = None  # it described the picture before this one
        view = self.chosen("view")
        background = BLACK if view == "overdraw" else self.chosen("background")
        self.target.start(background)
        try:
            with explained():
                self.scene.go_to(frame.time)
        except WorkshopError as error:  # a bad frame: the last good one stays
            self.pause()
            self.tell(str(error))
        watch = Stopwatch(frame.gpu.ctx)
        with watch.timing("frame"):
            self.scene.draw(frame, view, self.settings)
        self.frame_ms = watch.ms["frame"]

    def rows(self) -> panel.Rows:
        if not self.panel_shown:
            return []
        capture, splats = self.scene.capture, self.scene.splats
        counts = (
            f"{panel.counted(len(splats), 'splat')} of degree "
            f"{splats.degree}, {capture.dropped:,} dropped"
        )
        state = (
            f"{self.frame_ms:.1f} ms, {self.scene.renderer.name}, "
            f"up {nearest_axis(self.stage.orbit.up)}, "
            + panel.counted(len(capture.cameras), "camera")
        )
        message = textwrap.wrap(self.message, MESSAGE_LETTERS, max_lines=8)
        return [
            panel.line(counts),
            panel.line(state),
            *(each.row(self.stage.presses) for each in self.choices.values()),
            *(panel.line(text, MESSAGE_INK) for text in message),
            *(self.inspector.rows() if self.inspector else []),
        ]

    def overlay(self) -> None:
        if self.inspector:
            camera = self.stage.orbit.camera(self.target.size)
            self.inspector.outline(Frame(self.gpu, camera, Counter()))
        self.draw_timeline()
        if rows := self.rows():
            image = panel.paint_panel(rows, self.pixel_ratio)
            draw_image(self.gpu, image, self.target.size[1] - image.height)
