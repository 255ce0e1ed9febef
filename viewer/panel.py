"""A panel of text and buttons, painted with Pillow and laid over the view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

# In points: a HiDPI screen gets more pixels for each.
WIDTH, ROW, MARGIN, FONT = 316, 18, 8, 12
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
