"""A panel of text and buttons, painted with Pillow and laid over the view."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from shared.app.frame import Key

# In points: a HiDPI screen gets more pixels for each.
WIDTH, ROW, MARGIN, FONT = 316, 18, 8, 12
LABEL_WIDTH = 92
BACKDROP = (16, 18, 24, 220)
BUTTON, CHOSEN = (52, 58, 72), (40, 110, 200)
TEXT, MUTED = (240, 240, 240), (165, 172, 186)


@dataclass(frozen=True)
class Cell:
    text: str
    width: int  # in points
    ink: tuple[int, ...] = TEXT
    fill: tuple[int, ...] | None = None
    action: Callable[[], None] | None = None


Rows = Sequence[Sequence[Cell]]


class Choice:
    """A setting that has a key, and a row with a button for each value."""

    def __init__(
        self, letter: str, name: str, buttons: dict[str, Any], start: Any
    ) -> None:
        self.buttons = buttons  # the values, by label
        self.key = Key(letter, name, tuple(buttons.values())).starting_at(
            start
        )

    def row(self, presses: Counter[str]) -> list[Cell]:
        letter = self.key.letters

        def choose(value: object) -> None:
            presses[letter] = self.key.values.index(value)

        cells = [Cell(f"{letter}  {self.key.help}", LABEL_WIDTH, MUTED)]
        # The buttons share the rest of the row, by their labels' lengths.
        room = WIDTH - 2 * MARGIN - LABEL_WIDTH
        letters = sum(len(label) + 2 for label in self.buttons)
        for label, value in self.buttons.items():
            width = room * (len(label) + 2) // letters
            fill = CHOSEN if value == self.key.value(presses) else BUTTON
            cells.append(
                Cell(label, width, TEXT, fill, partial(choose, value))
            )
        return cells


def line(text: str, ink: tuple[int, ...] = TEXT) -> list[Cell]:
    return [Cell(text, WIDTH - 2 * MARGIN, ink)]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def covers(rows: Rows, x: float, y: float) -> bool:
    """Whether a point, counted from the top left, is on the panel."""
    return bool(rows) and x < WIDTH and y < len(rows) * ROW + 2 * MARGIN


def cell_at(rows: Rows, x: float, y: float) -> Cell | None:
    row = int((y - MARGIN) // ROW)
    x -= MARGIN
    for cell in rows[row] if 0 <= row < len(rows) else ():
        if 0 <= x < cell.width:
            return cell
        x -= cell.width
    return None


def paint_panel(rows: Rows, ratio: float) -> Image.Image:
    size = round(WIDTH * ratio), round((len(rows) * ROW + 2 * MARGIN) * ratio)
    image = Image.new("RGBA", size, BACKDROP)
    pen = ImageDraw.Draw(image)
    font = ImageFont.load_default(FONT * ratio)
    for index, row in enumerate(rows):
        left, top = MARGIN, MARGIN + index * ROW
        for cell in row:
            box = (left, top + 1, left + cell.width - 3, top + ROW - 2)
            x0, y0, x1, y1 = (side * ratio for side in box)
            if cell.fill:
                pen.rounded_rectangle((x0, y0, x1, y1), 3 * ratio, cell.fill)
            x, anchor = ((x0 + x1) / 2, "mm") if cell.fill else (x0, "lm")
            pen.text((x, (y0 + y1) / 2), cell.text, cell.ink, font, anchor)
            left += cell.width
    return image
