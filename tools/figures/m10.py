"""The diagrams and the worked numbers of m10."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exercises.inputs import ellipses
from shared.ellipse import ellipse_axes
from shared.extent import reach_sigmas
from shared.tiles import (
    MIN_LIGHT,
    TILE_PX,
    bin_splats,
    blend_under,
    deal,
    tile_boxes,
)
from tools.figures.sketch import (
    CIRCLE,
    SQUARE,
    blank,
    label,
    line,
    panels,
)
from tools.figures.style import BLUE, GREEN, INK, MUTED, ORANGE, Translate
from tools.figures.writing import listed

# The lesson's example: three splats on three by two tiles.
SIZE, WHITE = (3 * TILE_PX, 2 * TILE_PX), (1, 1, 1)
SCENE = ellipses([
    ((30, 8), (3.2, 1.4), 15, 0.9, WHITE),
    ((17, 17), (3.6, 1.8), 40, 0.9, WHITE),
    ((39, 17), (3.2, 1.5), 100, 0.9, WHITE),
])  # fmt: skip
NAMES, COLORS = "ABC", (ORANGE, BLUE, GREEN)
BOXES = tile_boxes(SCENE, SIZE)
LISTS = bin_splats(BOXES, SIZE)
FIRST, LAST, BINS = np.array([1, 0, 2]), np.array([2, 1, 2]), 3
LAYER_ALPHA, LAYERS = 0.8, 100


def card(ax: Axes, splat: int, at: tuple[float, float]) -> None:
    ax.fill(*(at + 0.44 * SQUARE).T, fc=COLORS[splat], alpha=0.25, lw=0)
    label(ax, at, NAMES[splat], COLORS[splat])


def draw_tiles(ax: Axes) -> None:
    blank(ax, (-1, SIZE[0] + 1), (-1, SIZE[1] + 1))
    ax.vlines(range(0, SIZE[0] + 1, TILE_PX), 0, SIZE[1], MUTED, lw=0.8)
    ax.hlines(range(0, SIZE[1] + 1, TILE_PX), 0, SIZE[0], MUTED, lw=0.8)
    for tile, (row, column) in enumerate(np.ndindex(LISTS.lengths.shape)):
        at = TILE_PX * np.array([column + 0.12, row + 0.85])
        label(ax, at, str(tile), MUTED)
    for splat, color in enumerate(COLORS):
        center_px = SCENE.center_px[splat]
        axes_px = ellipse_axes(SCENE.covariance[splat])
        rim_px = reach_sigmas(SCENE.opacity[splat]) * CIRCLE @ axes_px
        ax.fill(*(center_px + rim_px).T, fc=color, alpha=0.3, lw=0)
        box_px = center_px + SQUARE * rim_px.max(axis=0)
        line(ax, box_px, color, lw=1, ls="--")
        label(ax, center_px + np.array([-2.5, -2]), NAMES[splat])


def figure_m10_lists(t: Translate) -> Figure:
    figure, (grid, ax) = panels([1, 1.15], 2.6)
    draw_tiles(grid)
    tiles = np.repeat(np.arange(LISTS.lengths.size), LISTS.lengths.ravel())
    blank(ax, (-0.7, len(tiles) - 0.3), (-5.6, 1.4))
    for y, title, order in (
        (0, t("a copy for each tile", "每个图块一份副本"), LISTS.entries),
        (-3.7, t("sorted by tile", "按图块排序"), tiles),
    ):
        label(ax, (-0.45, y + 1), title, INK, "left")
        for x, pair in enumerate(np.argsort(order, kind="stable")):
            card(ax, LISTS.entries[pair], (x, y))
            label(ax, (x, y - 1), str(tiles[pair]), MUTED)
    for start, length in zip(*map(np.ravel, LISTS[1:]), strict=True):
        ends = [(start - 0.35, -5.3), (start + length - 0.65, -5.3)]
        line(ax, ends, MUTED, lw=1.5)
    return figure


def numbers_m10() -> dict[str, str]:
    alpha, white = np.full((LAYERS, 1), LAYER_ALPHA), np.ones((LAYERS, 3))
    taken = blend_under(alpha, white)[2]
    left = [blend_under(alpha[: k + 1], white)[1] for k in range(taken)]
    items, bins = deal(FIRST, LAST, BINS)
    return {
        "tile": str(TILE_PX),
        "threads": str(TILE_PX**2),
        "min_light": f"{MIN_LIGHT:g}",
        "alpha": f"{LAYER_ALPHA:g}",
        "layers": str(LAYERS),
        "transmittances": listed(left),
        "taken": str(taken),
        "box": listed(BOXES[0]),
        "first": listed(FIRST),
        "last": listed(LAST),
        "items": listed(items),
        "bins": listed(bins),
        "lengths": listed(LISTS.lengths),
        "starts": listed(LISTS.starts),
    }
