"""A fit at a glance: target, current picture, error and loss."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

from shared.arrays import Bytes, Color, Size
from shared.pictures import to_bytes

ERROR_GAIN = 4  # or a good fit's error would look black
LABEL_SHARE = 1 / 32  # of the sheet's height
SMALLEST_LABEL_PX = 9
# Each step sees another photograph, so the loss jumps about. The smooth line
# is its mean over this share of the steps.
SMOOTHING = 1 / 60
LOSSES = (0.003, 0.01, 0.03, 0.1, 0.3)  # the lines of the chart, in log scale
CHART_BOX = (0.16, 0.18, 0.96, 0.76)  # left, top, right, bottom, of a panel
PAPER, GRID, NOISY, SMOOTH = "#14171f", "#4a5163", "#7a4a2a", "#ff9a4d"


def chart(
    losses: Sequence[float], steps: int, size: Size, label_px: float
) -> Image.Image:
    """The loss so far, on an axis that has room for all the steps."""
    image = Image.new("RGB", size, PAPER)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(label_px)
    left, top, right, bottom = np.multiply(CHART_BOX, size * 2)
    limits = np.log([LOSSES[0], LOSSES[-1]])

    def height(loss: Sequence[float]) -> list[float]:
        logs = np.log(np.maximum(loss, LOSSES[0]))
        return np.interp(logs, limits, (bottom, top)).tolist()

    for loss, y in zip(LOSSES, height(LOSSES), strict=True):
        pen.line([(left, y), (right, y)], GRID)
        pen.text((left, y), f"{loss:g} ", "silver", font, "rm")
    x = np.linspace(left, right, steps)[: len(losses)]
    pen.line(list(zip(x, height(losses), strict=True)), NOISY)

    window = max(round(SMOOTHING * steps), 1)
    stride = 1 + len(losses) // size[0]  # about one point for each pixel
    smooth = [
        float(np.mean(losses[max(end - window, 0) : end]))
        for end in range(1, len(losses) + 1, stride)
    ]
    pen.line(list(zip(x[::stride], height(smooth), strict=True)), SMOOTH, 2)
    return image


def dashboard(
    target: Bytes,
    current: Bytes,
    losses: Sequence[float],
    steps: int,
    size: Size,
    background: Color,
) -> Bytes:
    """Four labelled panels, in a picture of this size."""
    panel = max(size[0] // 2, 1), max(size[1] // 2, 1)
    label_px = max(LABEL_SHARE * size[1], SMALLEST_LABEL_PX)
    error = ImageChops.difference(*map(Image.fromarray, (current, target)))
    panels = {
        "target": Image.fromarray(target),
        "current": Image.fromarray(current),
        f"error x{ERROR_GAIN}": error.point(lambda n: ERROR_GAIN * n),
        "loss": chart(losses, steps, panel, label_px),
    }
    sheet = Image.new("RGB", size, tuple(to_bytes(np.array(background))))
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(label_px)
    for index, (label, image) in enumerate(panels.items()):
        corner = np.multiply((index % 2, index // 2), panel)
        zoom = np.divide(panel, image.size).min()
        width, height = (max(round(zoom * n), 1) for n in image.size)
        left, top = corner + np.subtract(panel, (width, height)) // 2
        sheet.paste(image.resize((width, height)), (left, top))
        place = tuple(corner + label_px / 2)
        pen.text(
            place, label, "white", font, stroke_width=2, stroke_fill=PAPER
        )
    return np.asarray(sheet)
