"""The diagrams of the page on the tuned renderers, and their constants."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from shared.covariance import screen_covariance
from shared.fit.gpu.backward import AT_ONCE
from shared.renderers.quads.sorter import QUICK_COUNT
from shared.renderers.sort import MIN_SAMPLE_SHIFT, SMALL_CAPACITY, WALK_STEP
from shared.renderers.tiles.ellipses import box_distance_sq, to_sigmas
from shared.renderers.tiles.tiling import Tiling
from shared.tiles import TILE_PX, exclusive_scan
from tools.figures.sketch import (
    CIRCLE,
    SQUARE,
    blank,
    label,
    line,
    panels,
)
from tools.figures.style import BLUE, GREEN, INK, MUTED, ORANGE, Translate

TILING = Tiling()
TILE_SIDE_PX = TILING.strips * TILING.block_px
TRIANGLE = np.array([(2, 0), (-1, 3**0.5), (-1, -(3**0.5)), (2, 0)])
# The counting sort's example: each item's bin, in a row for each workgroup.
CHUNKS = np.array([(1, 0, 2, 0), (2, 1, 1, 0), (0, 2, 0, 1)])
BIN_COLORS = (ORANGE, BLUE, GREEN)


def square(ax: Axes, at: ArrayLike, side: float, color: str) -> None:
    ax.fill(*np.add(at, SQUARE * side / 2).T, fc=color, alpha=0.25, lw=0)


def figure_tuned_triangle(t: Translate) -> Figure:
    figure, (quad, triangle) = panels([1, 1], 2.3)
    half_sides = np.array([(1.2, 0.35), (-0.2, 0.7)])
    quad.set_title(t("4 corners, 2 triangles", "4 个角，2 个三角形"))
    triangle.set_title(t("3 corners, 1 triangle", "3 个角，1 个三角形"))
    line(quad, SQUARE[[1, 3]] @ half_sides, MUTED, lw=1, ls="--")
    for ax, corners in ((quad, SQUARE), (triangle, TRIANGLE)):
        blank(ax, (-2.2, 2.7), (-1.7, 1.3))
        ax.fill(*(CIRCLE @ half_sides).T, fc=ORANGE, alpha=0.45, lw=0)
        line(ax, corners @ half_sides, BLUE, marker="o", ms=5)
    return figure


def figure_tuned_sort(t: Translate) -> Figure:
    figure, (ax,) = panels([1], 2.9)
    blank(ax, (-3.4, 12.2), (-5.8, 1.5))
    bins = CHUNKS.ravel()
    counts = np.array([np.bincount(chunk) for chunk in CHUNKS])
    starts = exclusive_scan(counts.T.ravel()).reshape(counts.T.shape).T

    def card(item: int, at: tuple[float, float]) -> None:
        square(ax, at, 0.88, BIN_COLORS[bins[item]])
        label(ax, at, chr(ord("A") + item))

    for item, (group, x) in enumerate(np.ndindex(CHUNKS.shape)):
        card(item, (x, -group))
    for group in range(len(CHUNKS)):
        name = t(f"workgroup {group}", f"工作组 {group}")
        label(ax, (-0.8, -group), name, MUTED, "right")
    for left, title, table in (
        (5, t("1. count", "1. 计数"), counts),
        (9, t("2. scan", "2. 扫描"), starts),
    ):
        label(ax, (left + 1, 1), title)
        for (group, x), value in np.ndenumerate(table):
            label(ax, (left + x, -group), str(value), BIN_COLORS[x])
    label(ax, (-0.8, -4), t("3. scatter", "3. 分发"), INK, "right")
    for place, item in enumerate(np.argsort(bins, kind="stable").tolist()):
        card(item, (place, -4))
        color = BIN_COLORS[bins[item]] if place in starts else MUTED
        label(ax, (place, -5), str(place), color)
    return figure


def figure_tuned_blocks(t: Translate) -> Figure:
    figure, plots = panels([1, 1], 3.3)
    block_px, strips = TILING.block_px, np.arange(TILING.strips)
    # A thin, leaning splat, whose axes reach to its rim.
    center_px = TILE_SIDE_PX * np.array([0.55, 0.5])
    axes_px = TILE_SIDE_PX * np.array([(0.33, 0.26), (-0.035, 0.045)])
    box_px = np.linalg.norm(axes_px, axis=0)
    first, last = (center_px + np.outer((-1, 1), box_px)) // block_px
    bits = (first <= strips[:, None]) & (strips[:, None] <= last)
    blocks = np.dstack(np.meshgrid(strips, strips))
    low_px = block_px * blocks - center_px
    shape = to_sigmas(screen_covariance(axes_px), np.zeros(()))
    touched = box_distance_sq(shape, low_px, low_px + block_px) <= 1
    tested = np.outer(bits[:, 1], bits[:, 0])
    titles = (
        t("{} blocks test it", "{} 个像素块测试它"),
        t("{} blend it", "{} 个像素块混合它"),
    )
    edges = range(0, TILE_SIDE_PX + 1, block_px)
    for ax, title, chosen in zip(
        plots, titles, (tested, touched), strict=True
    ):
        blank(ax, *[(-block_px, TILE_SIDE_PX + 1)] * 2)
        ax.set_title(title.format(chosen.sum()))
        for block in blocks[chosen]:
            square(ax, (block + 0.5) * block_px, block_px, BLUE)
        ax.vlines(edges, 0, TILE_SIDE_PX, MUTED, lw=0.5)
        ax.hlines(edges, 0, TILE_SIDE_PX, MUTED, lw=0.5)
        ax.fill(*(center_px + CIRCLE @ axes_px).T, fc=ORANGE, alpha=0.7, lw=0)
    line(plots[0], center_px + SQUARE * box_px, INK, lw=1.2, ls="--")
    for (strip, axis), bit in np.ndenumerate(bits):
        at = np.roll([strip + 0.5, -0.6], axis) * block_px
        label(plots[0], at, str(int(bit)), BLUE if bit else MUTED)
    return figure


def figure_tuned_segments(t: Translate) -> Figure:
    figure, plots = panels([1, 1], 1.9)
    short, segments = [2, 1, 2, 3, 1, 2, 1, 2, 2], [3, 3, 3]
    for ax, title, jobs in zip(
        plots,
        (t("whole lists", "整张列表"), t("segments", "分段")),
        (
            [(n, BLUE) for n in short] + [(sum(segments), ORANGE)],
            [(n, ORANGE) for n in segments]
            + [(n, BLUE) for n in sorted(short, reverse=True)],
        ),
        strict=True,
    ):
        blank(ax, (-0.2, 13.5), (-1.8, 4))
        ax.set_title(title)
        busy_until = np.zeros(4)  # each job goes to the first free row
        for length, color in jobs:
            row = busy_until.argmin()
            ax.barh(row, length - 0.12, left=busy_until[row], color=color)
            busy_until[row] += length
        ax.vlines(busy_until.max(), -0.6, 3.6, INK, lw=1.2, ls="--")
        label(ax, (0, -1.3), t("time →", "时间 →"), MUTED, "left")
    return figure


def figure_tuned_phases(t: Translate) -> Figure:
    figure, plots = panels([1, 1], 2.3)
    cells = np.indices((8, 4)).transpose(1, 2, 0)  # by pixel, then by splat
    for ax, title, tip, mine in zip(
        plots,
        (
            t("1. a thread follows a pixel", "1. 一个线程跟踪一个像素"),
            t("2. a thread sums a splat", "2. 一个线程累加一个高斯点"),
        ),
        ("v", ">"),
        (cells[2], cells[:, 1]),
        strict=True,
    ):
        blank(ax, (-1.6, 7.6), (3.6, -1.5))
        ax.set_title(title)
        for cell in cells.reshape(-1, 2):
            square(ax, cell, 0.88, MUTED)
        ax.plot(*mine.T, color=ORANGE, lw=2.5)
        ax.plot(*mine[-1], tip, color=ORANGE, ms=10)
        label(ax, (3.5, -1), t("pixels", "像素"), MUTED)
        splats = t("splats", "高斯点")
        ax.text(
            -1, 1.5, splats, c=MUTED, rotation=90, ha="center", va="center"
        )
    return figure


def numbers_tuned() -> dict[str, str]:
    return {
        "triangle_more": f"{3 * 3**0.5 / 4 - 1:.0%}",
        "quick_count": f"{QUICK_COUNT:,}",
        "capacity": f"{round(SMALL_CAPACITY, -3):,}",
        "sample_every": str(1 << MIN_SAMPLE_SHIFT),
        "m10_tile": str(TILE_PX),
        "tile": str(TILE_SIDE_PX),
        "columns": str(TILING.max_columns),
        "rows": str(TILING.max_rows),
        "block": str(TILING.block_px),
        "strips": str(TILING.strips),
        "walk_step": f"{WALK_STEP:,}",
        "min_segment": f"{TILING.min_segment:,}",
        "at_once": str(AT_ONCE),
    }
