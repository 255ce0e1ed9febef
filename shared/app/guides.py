"""Lines and dots that explain a picture: the ground, outlines, axes."""

import numpy as np
from numpy.typing import ArrayLike

from shared.app.frame import Frame
from shared.arrays import Floats
from shared.blending import premultiply
from shared.projection import clip_to_px, to_clip
from shared.quad import quad_corner

WHITE = (1.0, 1.0, 1.0, 0.85)
# Red, green and blue stand for x, y and z.
AXIS_COLORS = np.array([[1, 0.35, 0.3], [0.4, 0.9, 0.35], [0.35, 0.6, 1]])
GROUND_COLOR = (0.5, 0.55, 0.65, 0.4)
GRID_COLOR = (1.0, 1.0, 1.0, 0.16)
GROUND_Y = -1.0
GROUND_LINES = np.linspace(-2, 2, 9)
# Widths are for a picture this high, and grow with it to suit HiDPI.
DESIGN_HEIGHT_PX = 480


def width_px(frame: Frame, width: float) -> float:
    return width * max(1, frame.camera.size[1] / DESIGN_HEIGHT_PX)


def draw_lines_px(
    frame: Frame,
    start_px: Floats,
    end_px: Floats,
    color: ArrayLike = WHITE,
    width: float = 1.2,
) -> None:
    """Lines between pixels (..., 2), in one RGBA colour or one each."""
    start_px, end_px = np.broadcast_arrays(start_px, end_px)
    colors = np.broadcast_to(color, (*start_px.shape[:-1], 4))
    frame.gpu.draw_quads(
        "app/segment.vert",
        "app/segment.frag",
        uniforms={
            "viewport": frame.camera.viewport,
            "width_px": width_px(frame, width),
        },
        instances={
            "start_px": start_px.reshape(-1, 2),
            "end_px": end_px.reshape(-1, 2),
            "color": colors.reshape(-1, 4),
        },
    )


def draw_lines(
    frame: Frame,
    start: Floats,
    end: Floats,
    color: ArrayLike = WHITE,
    width: float = 1.2,
) -> None:
    """Lines between world points (N, 3), projected exactly."""
    camera = frame.camera
    ends = to_clip(np.stack([start, end]), camera.view_projection)
    seen = ends[..., 3].max(axis=0) > camera.near
    ends = ends[:, seen]
    # Slide an end that is behind the near plane along its line, up to it.
    w = ends[..., 3:]
    behind = np.maximum(camera.near - w, 0)
    share = behind / np.where(behind > 0, w[::-1] - w, 1)
    ends = ends + share * (ends[::-1] - ends)
    start_px, end_px = clip_to_px(ends, camera.viewport)
    colors = np.broadcast_to(color, (len(seen), 4))[seen]
    draw_lines_px(frame, start_px, end_px, colors, width)


def draw_dots(
    frame: Frame, points: Floats, color: ArrayLike = WHITE, width: float = 2
) -> None:
    """Dots at world points (N, 3), projected exactly."""
    draw_lines(frame, points, points, color, width)


def draw_ground(frame: Frame) -> None:
    """A grid under the toy scenes, to give the eye some perspective."""
    edge = GROUND_LINES[-1]
    start = np.array([(x, GROUND_Y, -edge) for x in GROUND_LINES])
    end = np.array([(x, GROUND_Y, edge) for x in GROUND_LINES])
    draw_lines(frame, start, end, GROUND_COLOR)
    draw_lines(frame, start[:, ::-1], end[:, ::-1], GROUND_COLOR)


def draw_outlines(frame: Frame, center_px: Floats, axes_px: Floats) -> None:
    """Quads around centres (N, 2), with half sides as rows of (N, 2, 2)."""
    around = quad_corner(np.array([0, 1, 3, 2]))
    corner_px = center_px[:, None] + around @ axes_px
    draw_lines_px(frame, corner_px, np.roll(corner_px, 1, axis=1))


def draw_grid(frame: Frame, step_px: int) -> None:
    """Lines across the picture, every `step_px` from the bottom left."""
    width, height = frame.camera.size
    starts = [(x, 0) for x in range(0, width, step_px)]
    ends = [(x, height) for x, _ in starts]
    for y in range(0, height, step_px):
        starts.append((0, y))
        ends.append((width, y))
    start_px, end_px = np.add([starts, ends], 0.5)
    draw_lines_px(frame, start_px, end_px, GRID_COLOR, width=1)


def draw_cells(
    frame: Frame, alpha: Floats, cell_px: int, color: ArrayLike
) -> None:
    """Tint square cells by `alpha` (rows, columns), bottom row first."""
    width, height = frame.camera.size
    alpha = alpha.repeat(cell_px, 0).repeat(cell_px, 1)[:height, :width]
    frame.gpu.draw_array(premultiply(np.asarray(color), alpha[::-1]))
