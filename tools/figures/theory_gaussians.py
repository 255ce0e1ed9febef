"""Figures and numbers: why Gaussians, anisotropy, and covariance."""

import numpy as np
from matplotlib.figure import Figure

from shared.arrays import Floats
from shared.blending import gaussian
from shared.covariance import box_sigma, mahalanobis_sq, to_conic
from shared.reference import blend
from tools.figures.sketch import (
    CIRCLE,
    SQUARE,
    arrow,
    blank,
    dots,
    glow,
    grid,
    line,
    paint,
)
from tools.figures.style import BLUE, GREEN, INK, MUTED, ORANGE, Translate
from tools.figures.theory_common import (
    AXES,
    COVARIANCE,
    ROTATION,
    SAMPLE_COUNT,
    SCALE,
    ellipse,
    label,
    panels,
    round_samples,
)
from tools.figures.writing import tex

WIRE_PICTURE_PX = 190
WIRE_RADIUS_PX = 130
WIRE_SIGMA_PX = 1.8
WIRE_ANGLES = (0.1, 1.47)  # radians, about the picture's bottom left corner


def figure_soft_edge(t: Translate) -> Figure:
    figure, (hard, soft) = panels(
        2.7, t("Hard disc", "硬边圆盘"), t("Gaussian", "高斯函数")
    )
    x = np.linspace(-3.5, 3.5, 281)
    for plot, height in ((hard, 1.0 * (abs(x) < 1.2)), (soft, gaussian(x**2))):
        plot.fill_between(x, height, color=ORANGE, alpha=0.18, linewidth=0)
        plot.plot(x, height, color=ORANGE)
        plot.set(xticks=range(-3, 4), yticks=(0, 1), ylim=(-0.06, 1.1))
        plot.set_xlabel(t("offset, in σ", "偏移（单位：σ）"))
        pixel = np.array([1.5, np.interp(1.5, x, height)])
        slope = float(np.interp(1.5, x, np.gradient(height, x)))
        step = np.array([1, slope]) * (0.6 if slope else 0.25)
        line(plot, [pixel - step, pixel + step], BLUE, lw=2.5)
        dots(plot, pixel, BLUE, 8)
        text = t("slope", "斜率") + "\n" + tex(slope, 2).replace("-", "−")
        label(plot, (2.6, pixel[1] + 0.24), text, BLUE)
    return figure


def figure_two_shadows(t: Translate) -> Figure:
    figure, row = panels(
        2.9,
        t("Square", "正方形"),
        t("Square, turned", "旋转后的正方形"),
        t("Gaussian, turned", "旋转后的高斯"),
    )
    points = grid(3.2, 200)
    turned = points @ ROTATION
    densities = (
        1.0 * (abs(points).max(axis=-1) < 1.7),
        1.0 * (abs(turned).max(axis=-1) < 1.7),
        gaussian(((turned / (1.2, 0.6)) ** 2).sum(axis=-1)),
    )
    for plot, density in zip(row, densities, strict=True):
        paint(plot, 0.85 * density, 3.2)
        shadow = density.sum(axis=0)
        x, y = points[0, :, 0], -5.2 + 2.2 * shadow / shadow.max()
        plot.fill_between(x, -5.2, y, color=BLUE, alpha=0.18, linewidth=0)
        plot.plot(x, y, color=BLUE)
        blank(plot, (-3.3, 3.3), (-5.4, 2.7))
    return figure


def numbers_soft_edge() -> dict[str, str]:
    opacity, sigma, offset, move = 0.8, 10, 15, 0.1

    def alpha(offset_px: float) -> Floats:
        return opacity * gaussian(np.array((offset_px / sigma) ** 2))

    slope = alpha(offset) * offset / sigma**2
    heights = gaussian(np.array([1.0, 4.0, 9.0]))
    return {
        "one": tex(heights[0], 3),
        "two": tex(heights[1], 3),
        "three": tex(heights[2], 3),
        "opacity": tex(opacity),
        "sigma": tex(sigma),
        "offset": tex(offset),
        "move": tex(move),
        "distance_sq": tex((offset / sigma) ** 2),
        "alpha": tex(alpha(offset), 4),
        "slope": tex(slope, 4),
        "predicted": tex(alpha(offset) + move * slope, 4),
        "moved": tex(alpha(offset - move), 4),
    }


def figure_three_shapes(t: Translate) -> Figure:
    figure, row = panels(
        2.4,
        t("Isotropic", "各向同性"),
        t("Stretched", "拉伸"),
        t("Stretched, turned", "拉伸并旋转"),
    )
    shapes = (7 * np.eye(2), np.diag(SCALE), AXES)
    names = (("σ", "σ"), ("s₁", "s₂"), ("s₁", "s₂"))
    for plot, axes, pair in zip(row, shapes, names, strict=True):
        covariance = axes.T @ axes
        glow(plot, covariance, 30, peak=0.7)
        line(plot, ellipse(covariance), lw=1)
        for axis, name in zip(axes, pair, strict=True):
            arrow(plot, axis, INK)
            label(plot, axis * (1 + 4.5 / np.hypot(*axis)), name)
        blank(plot, (-26, 26), (-23, 23))
    return figure


def wire(count: int, along_px: float, across_px: float) -> Floats:
    """The alphas (K, K) of splats laid evenly along an arc."""
    start, end = WIRE_ANGLES
    angle = start + (end - start) * (np.arange(count) + 0.5) / count
    outward = np.column_stack([np.cos(angle), np.sin(angle)])
    onward = np.column_stack([-np.sin(angle), np.cos(angle)])
    axes = np.stack([along_px * onward, across_px * outward], axis=1)
    picture = blend(
        WIRE_RADIUS_PX * outward + 22,
        np.swapaxes(axes, 1, 2) @ axes,
        np.ones((count, 3)),
        np.ones(count),
        (WIRE_PICTURE_PX, WIRE_PICTURE_PX),
    )
    return picture[::-1, :, 0]


def figure_thin_wire(t: Translate) -> Figure:
    length_px = WIRE_RADIUS_PX * np.ptp(WIRE_ANGLES)
    few, many = 8, round(length_px / (2 * WIRE_SIGMA_PX))
    long_px = length_px / (2 * few)
    figure, row = panels(
        2.5,
        t(f"{few} round", f"{few} 个圆的"),
        t(f"{many} round", f"{many} 个圆的"),
        t(f"{few} stretched", f"{few} 个拉长的"),
    )
    pictures = (
        wire(few, long_px, long_px),
        wire(many, WIRE_SIGMA_PX, WIRE_SIGMA_PX),
        wire(few, long_px, WIRE_SIGMA_PX),
    )
    for plot, alpha in zip(row, pictures, strict=True):
        paint(plot, alpha, 1)
        blank(plot, (-1, 1), (-1, 1))
    return figure


def numbers_flat_wall() -> dict[str, str]:
    side_mm, thin_mm, wide_mm = 1000, 1, 50
    x = np.linspace(0, 1, 101)[:, None]
    total = gaussian((x - 2 * np.arange(-5, 6)) ** 2).sum(axis=1)
    return {
        "side": tex(side_mm),
        "thin": tex(thin_mm),
        "wide": tex(wide_mm),
        "ripple": tex(100 * np.ptp(total) / 2 / total.mean(), 1),
        "balls": f"{(side_mm // (2 * thin_mm)) ** 2:,}",
        "discs": f"{(side_mm // (2 * wide_mm)) ** 2:,}",
        "saving": f"{(wide_mm // thin_mm) ** 2:,}",
    }


def figure_three_leans(t: Translate) -> Figure:
    (a, _), (_, c) = COVARIANCE
    leans = (-36, 0, 56)
    titles = (f"b = {b}".replace("-", "−") for b in leans)
    figure, row = panels(2.3, *titles)
    for plot, b in zip(row, leans, strict=True):
        covariance = np.array([(a, b), (b, c)])
        points = round_samples(220) @ np.linalg.cholesky(covariance).T
        agree = points.prod(axis=1) > 0
        line(plot, [(-24, 0), (24, 0)], MUTED, lw=0.6)
        line(plot, [(0, -20), (0, 20)], MUTED, lw=0.6)
        dots(plot, points[agree], ORANGE, 3)
        dots(plot, points[~agree], BLUE, 3)
        line(plot, ellipse(covariance, 2))
        line(plot, 2 * SQUARE * box_sigma(covariance), MUTED, ls="--", lw=1.2)
        blank(plot, (-24, 24), (-21, 21))
    return figure


def figure_stretch_then_turn(t: Translate) -> Figure:
    figure, row = panels(
        2.3,
        t("Round: u", "圆形：u"),
        t("Stretch: S u", "拉伸：S u"),
        t("Turn: R S u", "旋转：R S u"),
    )
    stretch = np.diag(SCALE / SCALE.mean())  # so that all share one ruler
    for plot, change in zip(
        row, (np.eye(2), stretch, ROTATION @ stretch), strict=True
    ):
        dots(plot, round_samples(160) @ change.T, MUTED, 2.2)
        line(plot, CIRCLE @ change.T)
        arrow(plot, change[:, 0], ORANGE)
        arrow(plot, change[:, 1], GREEN)
        blank(plot, (-2.1, 2.1), (-1.8, 1.8))
    return figure


def numbers_example_splat() -> dict[str, str]:
    points = round_samples(SAMPLE_COUNT) @ AXES
    width, height = box_sigma(COVARIANCE)
    return {
        "s1": tex(SCALE[0]),
        "s2": tex(SCALE[1]),
        "angle": tex(np.degrees(np.arccos(ROTATION[0, 0]))),
        "rotation": tex(ROTATION),
        "axis1": tex(AXES[0]),
        "axis2": tex(AXES[1]),
        "outer1": tex(np.outer(AXES[0], AXES[0])),
        "outer2": tex(np.outer(AXES[1], AXES[1])),
        "covariance": tex(COVARIANCE),
        "count": f"{SAMPLE_COUNT:,}",
        "sampled": tex(np.cov(points.T), 1),
        "width": tex(width, 2),
        "height": tex(height, 2),
        "tip": tex(mahalanobis_sq(AXES[0], to_conic(COVARIANCE))),
    }
