"""The diagrams of m07 to m09."""

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from shared.antialias import antialias_factor
from shared.arrays import unit
from shared.blending import gaussian
from shared.camera import look_at
from shared.covariance import BLUR_VARIANCE, screen_covariance
from shared.extent import reach_sigmas
from shared.harmonics import sh_basis
from shared.quad import QUAD_SIGMAS
from tools.figures import m07_m09_numbers as example
from tools.figures.sketch import (
    CIRCLE,
    SQUARE,
    arrow,
    blank,
    glow,
    label,
    line,
    panels,
)
from tools.figures.style import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PURPLE,
    RED,
    Translate,
)

BANDS = range(4)
BALL_PX = 96
COLUMN, ROW = 2.35, 2.85  # from one ball to the next, in radii
HIGHLIGHT_POWER = 6  # of a cosine: narrower than four bands can follow
LONG_PX = 100  # a splat so long that only its width matters


def figure_m07_inside(t: Translate) -> Figure:
    figure, (ax,) = panels([1], 3.1)
    blank(ax, (-6.2, 6.8), (-1.9, 4.3))
    ax.fill([-0.4, 0.4, 3.2, -3.2], [0.5, 0.5, 4, 4], fc=MUTED, alpha=0.15)
    line(ax, [(-3.2, 4), (0, 0), (3.2, 4)], MUTED, lw=1)
    line(ax, [(-6, 0.5), (6.6, 0.5)], MUTED, lw=1, ls="--")
    line(ax, [(0, 0)], INK, marker="o")
    label(ax, (0.25, -0.15), t("camera", "相机"), align="left")
    label(ax, (-6, 0.15), t("near plane", "近平面"), MUTED, "left")
    label(ax, (1.4, 3.6), t("in view", "视野"), MUTED)
    for center, radii, color, at, text in (
        ((0.3, 2.2), (0.45, 0.3), GREEN, (0.3, 2.85), t("small", "小的")),
        ((-1, -1.2), (0.5, 0.4), RED, (-2.4, -1.2), t("behind", "背后的")),
        ((5, 0.9), (0.6, 0.6), PURPLE, (5, 1.9), t("beside", "侧面的")),
        ((-3.4, 2.7), (2.6, 1.1), BLUE, (-4.4, 2.7), t("huge", "巨大的")),
    ):
        outline = np.add(center, CIRCLE * radii)
        ax.fill(*outline.T, fc=color, alpha=0.25, lw=0)
        line(ax, [center], color, marker="o", ms=4)
        label(ax, at, text, color)
    return figure


def figure_m07_reach(t: Translate) -> Figure:
    figure, plots = panels([1, 1], 3.0)
    for ax, opacity in zip(plots, example.OPACITIES, strict=True):
        reach = float(reach_sigmas(opacity))
        blank(ax, (-3.7, 3.7), (-4.3, 3.6))
        ax.set_title(t("opacity", "不透明度") + f" {opacity:g}")
        ax.fill(*(reach * CIRCLE).T, fc=ORANGE, alpha=0.35, lw=0)
        line(ax, QUAD_SIGMAS * SQUARE, INK, lw=1.2, ls="--")
        line(ax, reach * SQUARE, BLUE)
        label(ax, (-1.5, -3.95), f"{QUAD_SIGMAS:g}σ")
        label(ax, (1.5, -3.95), f"{reach:.2f}σ", BLUE)
    return figure


def figure_m07_smear(t: Translate) -> Figure:
    figure, (ax,) = panels([1], 2.6)
    x = np.linspace(-2000, 22_000, 400)
    for clamped, color, at, text in (
        (False, RED, (4500, 0.97), t("not clamped", "不限幅")),
        (True, BLUE, (13_400, 0.35), t("clamped", "限幅后")),
    ):
        center_px, sigma_px = example.beside_px(clamped=clamped)
        ax.plot(x, gaussian(((x - center_px) / sigma_px) ** 2), color=color)
        label(ax, at, text, color)
    half_px = example.CAMERA.size[0] / 2
    ax.axvspan(-half_px, half_px, fc=MUTED, alpha=0.35, lw=0)
    label(ax, (600, 0.25), t("← the picture", "← 画面"), align="left")
    ax.set_xlabel(t("pixels from the picture's middle", "到画面中心的像素数"))
    ax.set(ylabel="alpha", ylim=(-0.03, 1.08))
    return figure


def figure_m08_basis(t: Translate) -> Figure:
    figure, (ax,) = panels([1], 4.1)
    blank(ax, (-10.6, 8.2), (-10.3, 1.2))
    turned = look_at((1, 0.75, 1.5), (0, 0, 0)).rotation
    x, y = np.meshgrid(*[np.linspace(-1, 1, BALL_PX)] * 2)
    height = np.sqrt(np.maximum(1 - x * x - y * y, 0))
    basis = sh_basis(np.dstack([x, y, height]) @ turned.T)
    basis[height == 0] = 0
    for number, value in enumerate(np.moveaxis(basis, -1, 0)):
        band = int(number**0.5)
        left, top = COLUMN * (number - band * (band + 1)), -ROW * band
        color = np.where(value[..., None] > 0, to_rgb(ORANGE), to_rgb(BLUE))
        ax.imshow(
            np.dstack([color, abs(value) / abs(basis).max()]),
            extent=(left - 1, left + 1, top - 1, top + 1),
            origin="lower",
            interpolation="none",
        )
        line(ax, CIRCLE + np.array([left, top]), MUTED, lw=0.8)
        label(ax, (left, top - 1.38), str(number))
    for band in BANDS:
        name = t(f"band {band}", f"第 {band} 阶")
        label(ax, (-10.5, -ROW * band), name, align="left")
    corner = np.array([6.2, -0.9])
    for name, step in zip("xyz", turned[:, :2], strict=True):
        arrow(ax, corner + 1.3 * step, MUTED, corner)
        label(ax, corner + 1.3 * step + 0.4 * np.sign(step), name, MUTED)
    return figure


def figure_m08_bands(t: Translate) -> Figure:
    figure, plots = panels([1, 1, 1, 1], 2.3, sharey=True)
    angle = np.linspace(-np.pi, np.pi, 181)
    basis = sh_basis(np.stack([np.sin(angle), 0 * angle, np.cos(angle)], -1))
    highlight = np.maximum(np.cos(angle), 0) ** HIGHLIGHT_POWER
    # It is the same all round z, so only each band's middle function counts.
    middles = basis[:, [band * (band + 1) for band in BANDS]]
    area = np.pi * abs(np.sin(angle)) * (angle[1] - angle[0])
    sums = np.cumsum(middles * ((area * highlight) @ middles), axis=1)
    for band, ax in zip(BANDS, plots, strict=True):
        ax.set_title(t(f"up to band {band}", f"到第 {band} 阶"))
        ax.axhline(0, color=MUTED, lw=0.6)
        ax.plot(np.degrees(angle), highlight, color=INK, lw=1, ls="--")
        ax.plot(np.degrees(angle), sums[:, band], color=ORANGE)
        ax.set_xticks([-120, 0, 120], ["−120°", "0°", "120°"], fontsize=9.5)
    plots[0].set_ylabel(t("brightness", "亮度"))
    return figure


def figure_m09_ink(t: Translate) -> Figure:
    figure, (ax,) = panels([1], 3.0)
    axes_px = np.array([(example.WIRE_SIGMA_PX, 0), (0, LONG_PX), (0, 0)])
    covariance = screen_covariance(axes_px)
    position = np.linspace(0, 3, 241)
    true_ink = example.WIRE_SIGMA_PX * np.sqrt(2 * np.pi)
    blurred, fade = covariance[0, 0], antialias_factor(covariance)
    for variance, opacity, color, text in (
        (blurred - BLUR_VARIANCE, 1, RED, t("no 0.3", "不加 0.3")),
        (blurred, 1, ORANGE, t("with 0.3", "加 0.3")),
        (blurred, fade, BLUE, t("antialiased", "抗锯齿")),
    ):
        ink = opacity * example.row_ink(variance, position)
        ax.plot(position, ink / true_ink, color=color)
        label(ax, (3.06, ink[-1] / true_ink + 0.05), text, color, "left")
    ax.set(xlim=(0, 3.7), ylim=(-0.1, 4.1), xticks=[0, 1, 2, 3])
    ax.set_xlabel(t("where the splat is, in pixels", "高斯点的位置（像素）"))
    ax.set_ylabel(t("ink drawn ÷ true ink", "画出的墨量 ÷ 真实墨量"))
    return figure


def figure_m09_ray(t: Translate) -> Figure:
    figure, (world, sigmas) = panels([1, 1], 2.7)
    world.set_title(t("in the world", "在世界空间中"))
    sigmas.set_title(t("in the splat's sigmas", "以高斯点的 σ 计"))
    axes = np.array([(1.2, 0.6), (-0.3, 0.6)])
    origin, along = np.array([-2.9, 0.5]), unit(np.array([1, 0.45]))
    nearest = origin - (origin @ along) * along
    for ax, to_plot in ((world, axes), (sigmas, np.eye(2))):
        glow(ax, to_plot.T @ to_plot, 4.4)
        blank(ax, (-4.6, 3.6), (-2.7, 3.2))
        ring = np.linalg.norm(nearest) * CIRCLE
        line(ax, ring @ to_plot, MUTED, lw=1, ls="--")
        line(ax, [origin, origin + 5.4 * along] @ to_plot, BLUE)
        line(ax, [origin @ to_plot], INK, marker="o")
        line(ax, [(0, 0), nearest @ to_plot], INK, marker="o", ms=4, lw=1.2)
        label(ax, origin @ to_plot - (0, 0.6), t("camera", "相机"))
    label(sigmas, nearest / 2 + (0.35, 0.15), "r")
    label(sigmas, np.add(origin, (0, 0.55)), "o")
    label(sigmas, origin + 4.4 * along + (0, 0.45), "u", BLUE)
    return figure
