"""Small pictures in NumPy alone, so that any function can be swapped out.

A canvas is premultiplied RGBA (height, width, 4), bottom row first. Wrong
answers get drawn too, so NaNs and huge numbers must do no harm.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from shared.arrays import Floats, Indices
from shared.blending import gaussian, over, premultiply
from shared.quad import QUAD_SIGMAS

SIZE = (320, 240)
FAR_PX = 4000  # a line's end is drawn no farther away than this
SUPERSAMPLING = 3

# From F pixels' quads (F,) and offsets (F, 2) in those quads, to alpha (F,).
Shade = Callable[[Indices, Floats], Floats]


def blank() -> Floats:
    return np.zeros((SIZE[1], SIZE[0], 4), np.float32)


def finished(canvas: Floats) -> Floats:
    """The picture (height, width, 3), top row first."""
    return np.nan_to_num(canvas[::-1, :, :3])


def bell(_quad: Indices, offset_sigma: Floats) -> Floats:
    return gaussian((offset_sigma**2).sum(axis=-1))


def covered(center_px: Floats, axes_px: Floats) -> tuple[Indices, Floats]:
    """A quad's pixels (F,), and their offsets (F, 2) along its axes."""
    reach_px = QUAD_SIGMAS * abs(axes_px).sum(axis=0)
    usable = np.isfinite([center_px, reach_px]).all()
    if not usable or np.linalg.det(axes_px) == 0:
        return np.empty(0, int), np.empty((0, 2))
    low = np.clip(center_px - reach_px, 0, SIZE).astype(int)
    high = np.clip(center_px + reach_px + 1, 0, SIZE).astype(int)
    x, y = np.meshgrid(*map(np.arange, low, high))
    offset_px = np.stack([x.ravel(), y.ravel()]).T + (0.5 - center_px)
    offset = offset_px @ np.linalg.inv(axes_px)
    inside = np.maximum(*abs(offset.T)) <= QUAD_SIGMAS
    return (y * SIZE[0] + x).ravel()[inside], offset[inside]


def draw_quads(
    canvas: Floats,
    center_px: Floats,
    axes_px: Floats,
    colors: Floats,
    shade: Shade = bell,
) -> None:
    """N quads, first to last, with 1-sigma axes as the rows of (N, 2, 2)."""
    pixels, offsets = zip(*map(covered, center_px, axes_px), strict=True)
    counts = [len(some) for some in pixels]
    if not any(counts):
        return
    # All quads in one call, since each call of GLSL compiles a program.
    quad = np.repeat(np.arange(len(counts)), counts)
    layers = premultiply(colors[quad], shade(quad, np.concatenate(offsets)))
    flat = canvas.reshape(-1, 4)
    for some, layer in zip(
        pixels, np.split(layers, np.cumsum(counts)[:-1]), strict=True
    ):
        flat[some] = over(layer, flat.take(some, axis=0))


def draw_lines(
    canvas: Floats,
    start_px: Floats,
    end_px: Floats,
    color: ArrayLike,
    width: float = 1.0,
) -> None:
    """Lines between pixels (N, 2), in one RGBA colour."""
    mask = Image.new("L", (SIZE[0] * SUPERSAMPLING, SIZE[1] * SUPERSAMPLING))
    pen = ImageDraw.Draw(mask)
    for ends in np.hstack([start_px, end_px]):
        if np.isfinite(ends).all():
            ends = np.clip(ends, -FAR_PX, FAR_PX) * SUPERSAMPLING
            pen.line(ends.tolist(), 255, round(width * SUPERSAMPLING))
    cover = np.asarray(mask.reduce(SUPERSAMPLING))
    touched, rgba = np.nonzero(cover), np.asarray(color)
    layer = premultiply(rgba[:3], rgba[3] * cover[touched] / 255)
    canvas[touched] = over(layer, canvas[touched])


def upright(sigma_px: Floats) -> Floats:
    """Axes (N, 2, 2) along x and y, with lengths (N, 2) or (N, 1)."""
    return sigma_px[:, :, None] * np.eye(2)
