"""The list of a clicked pixel's splats, in the panel and in the terminal."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from shared.app.frame import Frame
from shared.app.guides import draw_lines_px
from shared.ellipse import ellipse_axes
from shared.pictures import to_bytes
from shared.splats import Splats
from viewer.panel import LABEL_WIDTH, MUTED, TEXT, Cell, Rows, counted, line
from viewer.pixel import Layer, details

ROWS_SHOWN = 8
COLUMNS = {"order": 42, "splat": 62, "depth": 54, "alpha": 44, "share": 48}
SWATCH_WIDTH = 24
SELECTED = (255, 220, 90)
OUTLINE_SIGMAS = 2.0


@dataclass
class Inspector:
    splats: Splats
    pixel: tuple[int, int]  # from the top left
    layers: list[Layer]
    selected: int = 0

    def __post_init__(self) -> None:
        if self.layers:
            self.select(int(np.argmax([each.share for each in self.layers])))

    def select(self, position: int) -> None:
        self.selected = max(min(position, len(self.layers) - 1), 0)

    def heading(self) -> str:
        rest = 1 - sum(layer.share for layer in self.layers)
        return (
            f"Pixel {self.pixel}: {counted(len(self.layers), 'splat')}, "
            f"background {rest:.1%}"
        )

    def summary(self, position: int) -> list[str]:
        layer = self.layers[position]
        numbers = f"{layer.depth:.4g}", f"{layer.alpha:.3f}"
        return [
            f"{position + 1}",
            f"{layer.index}",
            *numbers,
            f"{layer.share:.1%}",
        ]

    def text(self) -> str:
        """Every splat, nearest first."""
        lines = [self.heading()]
        for position, layer in enumerate(self.layers):
            facts = dict(zip(COLUMNS, self.summary(position), strict=True))
            lines.append(", ".join(map(" ".join, facts.items())))
            stored = details(self.splats, layer).items()
            lines += [f"    {name:<16} {value}" for name, value in stored]
        return "\n".join(lines)

    def rows(self) -> Rows:
        """The splats around the selected one, and then its values."""
        rows = [[], line(self.heading())]
        if not self.layers:
            return rows
        headings = [Cell(name, n, MUTED) for name, n in COLUMNS.items()]
        rows.append([Cell("", SWATCH_WIDTH), *headings])
        first = self.selected // ROWS_SHOWN * ROWS_SHOWN
        for position in range(len(self.layers))[first : first + ROWS_SHOWN]:
            color = tuple(to_bytes(self.layers[position].color).tolist())
            ink = SELECTED if position == self.selected else TEXT
            cell = partial(Cell, action=partial(self.select, position))
            texts = zip(self.summary(position), COLUMNS.values(), strict=True)
            swatch = cell("", SWATCH_WIDTH, fill=color)
            rows.append([swatch, *(cell(text, n, ink) for text, n in texts)])
        stored = details(self.splats, self.layers[self.selected])
        for name, value in stored.items():
            rows.append([Cell(name, LABEL_WIDTH, MUTED), *line(value)])
        return rows

    def outline(self, frame: Frame) -> None:
        """Draw the selected splat's ellipse over the picture."""
        if self.layers:
            layer = self.layers[self.selected]
            angle = np.linspace(0, 2 * np.pi, 65)
            circle = np.column_stack([np.cos(angle), np.sin(angle)])
            axes_px = OUTLINE_SIGMAS * ellipse_axes(layer.covariance)
            ring_px = layer.center_px + circle @ axes_px
            color = (*np.divide(SELECTED, 255), 1)
            draw_lines_px(frame, ring_px[:-1], ring_px[1:], color, width=1.5)
