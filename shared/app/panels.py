"""Several small pictures side by side, with their pixels magnified."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from shared.app.frame import Frame
from shared.arrays import BLACK, Floats, Size
from shared.camera import Camera
from shared.gl.target import Target


def grid_shape(count: int) -> tuple[int, int]:
    """Columns and rows."""
    columns = math.ceil(math.sqrt(count))
    return columns, math.ceil(count / columns)


def panel_camera(frame: Frame, count: int, zoom: int = 1) -> Camera:
    """The camera for one of `count` panels whose pixels are `zoom` wide."""
    width, height = frame.camera.size
    columns, rows = grid_shape(count)
    size = max(width // (columns * zoom), 1), max(height // (rows * zoom), 1)
    return frame.camera.resized(size)


@contextmanager
def snapshot(frame: Frame, size: Size) -> Iterator[Target]:
    """Draw into an empty picture for a while, and not into the frame."""
    framebuffer = frame.framebuffer
    target = Target(frame.gpu.ctx, size)
    target.start(BLACK)
    try:
        yield target
    finally:
        framebuffer.use()
        target.release()


def draw_panels(frame: Frame, pictures: Sequence[Floats]) -> None:
    """Fill the frame with pictures (H, W, 4), in reading order."""
    height, width, _ = pictures[0].shape
    columns, rows = grid_shape(len(pictures))
    sheet = np.zeros((rows * height, columns * width, 4), np.float32)
    for index, picture in enumerate(pictures):
        y, x = np.multiply(divmod(index, columns), (height, width))
        sheet[y : y + height, x : x + width] = picture
    frame.gpu.draw_array(sheet)
