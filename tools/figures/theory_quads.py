"""Figures and numbers: the eigenproblem, three sigmas, and billboards."""

import math

import numpy as np
from matplotlib.figure import Figure

from shared.arrays import Floats, Mask, unit
from shared.blending import MIN_ALPHA, gaussian
from shared.covariance import box_sigma, mahalanobis_sq, to_conic
from shared.ellipse import eigenvalues, ellipse_axes, major_direction
from shared.quad import QUAD_SIGMAS, quad_corner
from shared.reference import REACH_SIGMAS
from shared.tiles import TILE_PX
from tools.figures.sketch import (
    CIRCLE,
    SQUARE,
    arrow,
    blank,
    dots,
    glow,
    grid,
    line,
)
from tools.figures.style import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PURPLE,
    Translate,
)
from tools.figures.theory_common import (
    AXES,
    COVARIANCE,
    ORIGIN,
    ROTATION,
    SAMPLE_COUNT,
    ellipse,
    label,
    panels,
    round_samples,
)
from tools.figures.writing import tex

# Almost level, so that `large - a` is nothing but float32's rounding error.
LEVEL = np.array([(3517.8098, 1.48566e-4), (1.48566e-4, 878.711)], np.float32)
NEEDLE_SCALE = np.array([20.0, 3.0])
NEEDLE_AXES = (ROTATION * NEEDLE_SCALE).T
NEEDLE = NEEDLE_AXES.T @ NEEDLE_AXES
NEEDLE_REACH_PX = 64  # half the side of a picture that holds it


def degrees(direction: Floats) -> float:
    return math.degrees(math.atan2(direction[1], direction[0]))


def figure_unturned_directions(t: Translate) -> Figure:
    figure, row = panels(
        2.4,
        t("Turned", "方向改变"),
        t("Long axis", "长轴"),
        t("Short axis", "短轴"),
    )
    directions = (np.array([1.0, 0.0]), *unit(ellipse_axes(COVARIANCE)))
    for plot, v in zip(row, directions, strict=True):
        # Shortened, so that both vectors fit beside the ellipse.
        image, v = COVARIANCE @ v / 6.2, 10 * v
        side = 0.2 * np.array([v[1], -v[0]])
        line(plot, ellipse(COVARIANCE), MUTED)
        line(plot, [ORIGIN, image], ORANGE, lw=5)
        arrow(plot, v, BLUE)
        label(plot, 1.1 * v + side, "v", BLUE)
        label(plot, 0.8 * image - 1.8 * side, "Σ′v", ORANGE)
        blank(plot, (-10, 15), (-8.5, 14))
    return figure


def figure_middle_and_radius(t: Translate) -> Figure:
    figure, (plot,) = panels(3.3, "")
    (a, b), (_, c) = COVARIANCE
    large, small = eigenvalues(COVARIANCE)
    middle, radius = (large + small) / 2, (large - small) / 2
    arrow(plot, (118, 0), MUTED, start=(-4, 0))
    line(plot, (middle, 0) + radius * CIRCLE[CIRCLE[:, 1] >= 0], MUTED)
    line(plot, [(middle, 0), (a, b)], PURPLE)
    line(plot, [(a, 0), (a, b)], BLUE)
    line(plot, [(small, 0), (a, b)], ORANGE)
    line(plot, [(small, -11), (a, -11)], GREEN, marker="|")
    label(plot, ((small + a) / 2, -15), "gap", GREEN)
    names = {0: "0", small: "λ₂", c: "c", middle: "h", a: "a", large: "λ₁"}
    for x, name in names.items():
        dots(plot, (x, 0), INK)
        label(plot, (x, -5), name)
    dots(plot, (a, b), INK)
    label(plot, (a + 5, b + 4), "(a, b)")
    label(plot, (a + 3, b / 2), "b", BLUE)
    label(plot, (middle + 2, b / 2), "ρ", PURPLE)
    label(plot, (small + 10, 3), "θ", ORANGE)
    blank(plot, (-5, 120), (-19, 44))
    return figure


def numbers_eigen_example() -> dict[str, str]:
    (a, b), (_, c) = COVARIANCE
    large, small = eigenvalues(COVARIANCE)
    major, axes = major_direction(COVARIANCE), ellipse_axes(COVARIANCE)
    (level_a, level_b), (_, level_c) = LEVEL
    # The usual way: the quadratic formula, then (b, large - a).
    middle = (level_a + level_c) / 2
    root = np.sqrt(middle**2 - (level_a * level_c - level_b**2))
    noise = middle + root - level_a
    return {
        "middle": tex((a + c) / 2),
        "half_difference": tex((a - c) / 2),
        "b": tex(b),
        "radius": tex((large - small) / 2),
        "large": tex(large),
        "small": tex(small),
        "raw": tex((large - c, b)),
        "major": tex(major),
        "image": tex(COVARIANCE @ major),
        "axis1": tex(axes[0]),
        "axis2": tex(axes[1]),
        "level_a": f"{level_a:.4f}",
        "level_b": f"{level_b:.9f}",
        "level_c": f"{level_c:.3f}",
        "noise": tex(noise, 6),
        "wrong": tex(degrees(np.array([level_b, noise])), 1),
        "right": tex(degrees(major_direction(LEVEL)), 1),
    }


def share_within(k: float) -> tuple[float, float, float]:
    """The share of a Gaussian within k sigmas, in 1D, 2D and 3D."""
    height = float(gaussian(np.array(k * k)))
    interval = math.erf(k / math.sqrt(2))
    return interval, 1 - height, interval - math.sqrt(2 / math.pi) * k * height


def figure_rings(t: Translate) -> Figure:
    figure, (plane, plot) = panels(
        3.1,
        t("Rings of equal width", "等宽的圆环"),
        t("Share within k sigmas", "k 个 σ 以内的比例"),
    )
    glow(plane, np.eye(2), 3.2)
    for k in (1, 2, 3):
        line(plane, k * CIRCLE, lw=1)
        share = share_within(k)[1] - share_within(k - 1)[1]
        label(plane, (0, (0, 1.45, 2.45)[k - 1]), f"{share:.0%}")
    blank(plane, (-3.2, 3.2), (-3.2, 3.2))
    ks = np.linspace(0, 3.6, 55)
    shares = 100 * np.array([share_within(k) for k in ks])
    names = (t("1D", "一维"), t("2D", "二维"), t("3D", "三维"))
    for i, color in enumerate((BLUE, ORANGE, GREEN)):
        plot.plot(ks, shares[:, i], color=color)
        label(plot, (2.4, 52 - 13 * i), names[i], color)
    line(plot, [(QUAD_SIGMAS, 0), (QUAD_SIGMAS, 100)], MUTED, ls=":")
    plot.set(xlabel="k", xticks=range(4), ylim=(0, 103))
    plot.set_yticks((0, 50, 100), ("0", "50%", "100%"))
    return figure


def figure_quad_edge(t: Translate) -> Figure:
    figure, (plot,) = panels(2.9, "")
    k = np.linspace(2.4, 3.8, 57)
    for opacity, color, at in ((1, ORANGE, 9), (0.3, BLUE, 4.7)):
        plot.plot(k, opacity * gaussian(k**2) / MIN_ALPHA, color=color)
        text = t("opacity", "不透明度") + f" {opacity}"
        x = 2.62 if opacity == 1 else 2.42
        label(plot, (x, at), text, color, "left")
    line(plot, [(2.4, 1), (3.8, 1)], MUTED, ls="--", lw=1.2)
    line(plot, [(QUAD_SIGMAS, 0), (QUAD_SIGMAS, 10)], lw=1.2)
    label(plot, (3.03, 7), t("quad's edge", "四边形的边"), INK, "left")
    label(plot, (3.8, 1.7), "1/255", MUTED, "right")
    dots(plot, (REACH_SIGMAS, 1), ORANGE, 8)
    plot.set(xlim=(2.4, 3.8), ylim=(0, 10), yticks=(0, 5, 10))
    plot.set_xticks((2.5, 3, REACH_SIGMAS), ("2.5", "3", tex(REACH_SIGMAS, 2)))
    plot.set(xlabel=t("distance, in σ", "距离（单位：σ）"), ylabel="α × 255")
    return figure


def numbers_sigma_shares() -> dict[str, str]:
    def percent(shares: list[float]) -> str:
        return " | ".join(f"{share:.2%}" for share in shares)

    ks = (1, 2, 3)
    points = round_samples(SAMPLE_COUNT) @ AXES
    distance_sq = mahalanobis_sq(points, to_conic(COVARIANCE))
    interval = share_within(QUAD_SIGMAS)[0]
    edge = gaussian(np.array(QUAD_SIGMAS**2))
    return {
        "line": percent([share_within(k)[0] for k in ks]),
        "plane": percent([share_within(k)[1] for k in ks]),
        "space": percent([share_within(k)[2] for k in ks]),
        "count": f"{SAMPLE_COUNT:,}",
        "counted": percent([(distance_sq < k * k).mean() for k in ks]),
        "interval": f"{interval:.2%}",
        "quad": f"{interval**2:.2%}",
        "edge": tex(edge, 4),
        "levels": tex(edge / MIN_ALPHA, 1),
        "reach": tex(REACH_SIGMAS, 2),
        "faint": tex(MIN_ALPHA / edge, 2),
        "more_area": f"{(REACH_SIGMAS / QUAD_SIGMAS) ** 2 - 1:.0%}",
    }


def figure_four_corners(t: Translate) -> Figure:
    figure, row = panels(
        3.1, t("In sigmas", "以 σ 为单位"), t("In pixels", "以像素为单位")
    )
    corners = QUAD_SIGMAS * quad_corner(np.arange(4))
    for plot, axes, reach in zip(row, (np.eye(2), AXES), (4, 40), strict=True):
        glow(plot, axes.T @ axes, reach)
        points = corners @ axes
        line(plot, points[[0, 1, 3, 2, 0]], BLUE)
        line(plot, points[[1, 2]], BLUE, ls="--", lw=1)
        dots(plot, points, BLUE, 8)
        for vertex_id, point in enumerate(points):
            label(plot, point + unit(point) * reach / 8, str(vertex_id))
        blank(plot, (-reach, reach), (-reach, reach))
    return figure


def needle_pixels() -> dict[str, Mask]:
    """The pixels (K, K) that each way of drawing the needle visits."""
    offset_px = grid(NEEDLE_REACH_PX, 2 * NEEDLE_REACH_PX)
    offset_sigma = offset_px @ np.linalg.inv(ellipse_axes(NEEDLE))
    box = (abs(offset_px) < QUAD_SIGMAS * box_sigma(NEEDLE)).all(axis=-1)
    across = len(offset_px) // TILE_PX
    touched = box.reshape(across, TILE_PX, across, TILE_PX).any(axis=(1, 3))
    return {
        "ellipse": (offset_sigma**2).sum(axis=-1) < QUAD_SIGMAS**2,
        "quad": (abs(offset_sigma) < QUAD_SIGMAS).all(axis=-1),
        "box": box,
        "tiles": touched.repeat(TILE_PX, axis=0).repeat(TILE_PX, axis=1),
    }


def figure_three_covers(t: Translate) -> Figure:
    figure, (quad, box, tiles) = panels(
        2.4,
        t("Fitted quad", "贴合的四边形"),
        t("Upright box", "轴对齐包围盒"),
        t("Tiles", "图块"),
    )
    reach, box_px = NEEDLE_REACH_PX, QUAD_SIGMAS * box_sigma(NEEDLE)
    outlines = (
        QUAD_SIGMAS * SQUARE @ ellipse_axes(NEEDLE),
        SQUARE * box_px,
        SQUARE * np.ceil(box_px / TILE_PX) * TILE_PX,
    )
    for plot, outline in zip((quad, box, tiles), outlines, strict=True):
        plot.fill(*outline.T, color=BLUE, alpha=0.13, linewidth=0, zorder=-1)
        glow(plot, NEEDLE, reach)
        line(plot, outline, BLUE)
        line(plot, ellipse(NEEDLE, QUAD_SIGMAS), ORANGE, lw=1)
        blank(plot, (-reach - 2, reach + 2), (-reach + 2, reach - 2))
    for at in range(-reach, reach + 1, TILE_PX):
        line(tiles, [(at, -reach), (at, reach)], MUTED, lw=0.5)
        line(tiles, [(-reach, at), (reach, at)], MUTED, lw=0.5)
    return figure


def numbers_needle_pixels() -> dict[str, str]:
    counts = {name: mask.sum() for name, mask in needle_pixels().items()}
    order = [counts[name] for name in ("quad", "box", "tiles")]
    return {
        "s1": tex(NEEDLE_SCALE[0]),
        "s2": tex(NEEDLE_SCALE[1]),
        "tile": tex(TILE_PX),
        "ellipse": f"{counts['ellipse']:,}",
        "visited": " | ".join(f"{count:,}" for count in order),
        "useful": " | ".join(f"{counts['ellipse'] / n:.0%}" for n in order),
    }
