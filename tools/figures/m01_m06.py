"""The diagrams of the primer and the lessons."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from shared.activation import activate_opacity, activate_scale
from shared.blending import gaussian
from shared.covariance import BLUR_VARIANCE, box_sigma
from shared.ellipse import ellipse_axes
from shared.quad import QUAD_SIGMAS
from shared.quaternion import splat_axes, turn
from tools.figures import m01_m06_numbers as example
from tools.figures.sketch import (
    CIRCLE,
    CORNERS,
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

AXIS_COLORS = (RED, GREEN, BLUE)
SPECK_VARIANCE = 0.02  # of a splat much thinner than a pixel


def figure_primer_pipeline(t: Translate) -> Figure:
    figure, stages = panels([1, 1, 1, 1], 2.15)
    titles = (
        t("1 Vertex shader\nplaces corners", "1 顶点着色器\n放置四个角"),
        t("2 Rasteriser\nfinds pixels", "2 光栅化器\n找出像素"),
        t("3 Fragment shader\ncolours each", "3 片元着色器\n逐个上色"),
        t("4 Blender\nlays them on", "4 混合器\n叠到画面上"),
    )
    for ax, title in zip(stages, titles, strict=True):
        blank(ax, (-4.6, 4.6), (-4.6, 4.6))
        ax.set_title(title, fontsize=10.5)
        ticks = np.arange(-4.5, 5)
        ax.hlines(ticks, -4.5, 4.5, color=MUTED, lw=0.4, alpha=0.6)
        ax.vlines(ticks, -4.5, 4.5, color=MUTED, lw=0.4, alpha=0.6)
    vertex, raster, fragment, blender = stages
    line(vertex, 3.5 * CORNERS, ORANGE, marker="o", ls="")
    pixels = np.mgrid[-3:4, -3:4].reshape(2, -1).T
    line(raster, 3.5 * np.vstack([SQUARE, CORNERS[1:3]]), ORANGE)
    line(raster, pixels, INK, marker=".", ms=3, ls="")
    blender.add_artist(Rectangle((-4.5, -4.5), 9, 4, fc=BLUE, lw=0))
    alphas = gaussian((pixels**2).sum(axis=1) / 2)
    for (x, y), alpha in zip(pixels - 0.5, alphas, strict=True):
        for ax in (fragment, blender):
            ax.add_artist(
                Rectangle((x, y), 1, 1, fc=ORANGE, alpha=alpha, lw=0)
            )
    return figure


def figure_m01_quad(t: Translate) -> Figure:
    figure, (quad, curve) = panels([1, 1.1], 2.9)
    glow(quad, np.eye(2), QUAD_SIGMAS)
    blank(quad, (-4.4, 4.4), (-4, 4))
    line(quad, QUAD_SIGMAS * SQUARE, INK, lw=1.2)
    line(quad, QUAD_SIGMAS * CORNERS[1:3], MUTED, lw=1, ls="--")
    line(quad, QUAD_SIGMAS * CORNERS, INK, marker="o", ls="")
    for i, (x, y) in enumerate(QUAD_SIGMAS * CORNERS):
        text = f"{i}: ({x:g}, {y:g})".replace("-", "−")
        label(quad, (0.9 * x, 1.22 * y), text)

    r = np.linspace(-3.5, 3.5, 141)
    curve.plot(r, gaussian(r**2), color=ORANGE)
    for step in (1, 2, 3):
        height = float(gaussian(np.array(step**2)))
        line(curve, [(step, 0), (step, height)], MUTED, lw=1, ls=":")
        label(curve, (step + 0.1, height + 0.07), f"{height:.1%}", INK, "left")
    curve.set(xticks=range(-3, 4), yticks=[0, 0.5, 1], ylim=(0, 1.05))
    curve.set_xlabel(t("distance from the centre, in σ", "到中心的距离（σ）"))
    return figure


def figure_m02_pinhole(t: Translate) -> Figure:
    figure, (ax,) = panels([1], 2.6)
    blank(ax, (-1.1, 7.3), (-0.85, 2.35))
    focal, depth, x = 1.9, 3.2, 2.0
    seen = focal * x / depth
    line(ax, [(0, 0), (6.7, 0)], MUTED, lw=1, ls="--")
    far = [(0, 0), (focal, seen / 2), (2 * depth, x), (2 * depth, 0)]
    line(ax, far, PURPLE, lw=1, marker="o", markevery=[1, 2], zorder=3)
    label(ax, (2 * depth, -0.25), "2w", PURPLE)
    label(ax, (2 * depth + 0.15, x / 2), "x", PURPLE, "left")
    line(ax, [(focal, -0.15), (focal, 1.7)], INK, lw=1.2)
    line(ax, [(0, 0), (depth, x)], MUTED, lw=1.2)
    line(ax, [(depth, 0), (depth, x)], ORANGE, lw=3, marker="o", markevery=[1])
    line(
        ax, [(focal, 0), (focal, seen)], BLUE, lw=3, marker="o", markevery=[1]
    )
    line(ax, [(0, 0)], INK, marker="o")
    line(ax, [(0, -0.55), (depth, -0.55)], ORANGE, lw=1, marker="|")
    line(ax, [(0, -0.15), (focal, -0.15)], BLUE, lw=1, marker="|")
    label(ax, (-0.15, 0), t("camera", "相机"), INK, "right")
    label(ax, (focal, 1.9), t("picture", "画面"))
    label(ax, (depth + 0.15, x), t("point", "点"), ORANGE, "left")
    label(ax, (depth + 0.15, 0.7 * x), "x", ORANGE, "left")
    label(ax, (focal - 0.2, seen + 0.1), "f · x / w", BLUE, "right")
    label(ax, (focal / 2, -0.35), "f", BLUE)
    label(ax, (depth / 2, -0.78), t("depth w", "深度 w"), ORANGE)
    label(ax, (6.8, 0), "−Z", MUTED, "left")
    return figure


def figure_m03_tangent(t: Translate) -> Figure:
    figure, (ax,) = panels([1], 3.0)
    steps = np.linspace(-7, 7, 57)
    axis, (slope, _) = np.diag(example.SCALE)[2], example.AXES_PX[2]
    exact = example.to_px(example.CENTER + steps[:, None] * axis)[:, 0]
    center = example.to_px(example.CENTER)[0]
    linear = center + slope * steps
    ax.axvspan(-1, 1, color=MUTED, alpha=0.18, lw=0)
    ax.plot(steps, exact, color=ORANGE)
    ax.plot(steps, linear, color=BLUE)
    line(ax, [(0, center)], INK, marker="o")
    label(ax, (5.8, exact[-3]), t("exact", "精确值"), ORANGE, "right")
    slope_text = t("tangent: slope ", "切线：斜率 ") + f"{slope:.0f} px"
    label(ax, (2.6, center + 12), slope_text, BLUE, "left")
    label(ax, (0, exact[-3]), "±1σ", MUTED)
    ax.set_xlabel(
        t(
            "t: steps along the axis, towards the camera",
            "t：沿轴向相机走的步数",
        )
    )
    ax.set_ylabel(t("pixel x", "像素 x"))
    return figure


def figure_m04_ellipse(t: Translate) -> Figure:
    figure, (ax,) = panels([1], 3.3)
    blank(ax, (-42, 42), (-21, 21))
    weights = np.random.default_rng(1).normal(size=(350, 3))
    dots = weights @ example.AXES_PX
    line(ax, dots, MUTED, marker=".", ms=3, ls="", alpha=0.4)
    ring = CIRCLE @ ellipse_axes(example.COVARIANCE)
    for sigmas in (1, 2):
        line(ax, sigmas * ring, ORANGE)
        label(ax, sigmas * ring[36] - (2.6, 0.8), f"{sigmas}σ", ORANGE)
    names = {"d₁": (1.2, -2.4), "d₂": (-2.2, -1.4), "d₃": (1.5, 2.6)}
    for d, color, name in zip(
        example.AXES_PX, AXIS_COLORS, names, strict=True
    ):
        arrow(ax, d, color)
        label(ax, d + names[name], name, color)
    line(ax, [(28, -18), (38, -18)], INK, lw=1, marker="|")
    label(ax, (33, -16), t("10 pixels", "10 像素"))
    return figure


def figure_m04_blur(t: Translate) -> Figure:
    figure, plots = panels([1, 1], 2.4, sharey=True)
    x, pixels = np.linspace(0, 4, 241), np.arange(4) + 0.5
    titles = (t("as projected", "投影之后"), t("with 0.3 added", "加上 0.3"))
    for ax, blur, title in zip(plots, (0, BLUR_VARIANCE), titles, strict=True):
        variance = SPECK_VARIANCE + blur
        seen = gaussian((pixels - 2) ** 2 / variance)
        ax.bar(pixels, seen, 0.96, color=BLUE, alpha=0.3, lw=0)
        ax.plot(x, gaussian((x - 2) ** 2 / variance), color=ORANGE)
        ax.plot(pixels, seen, "o", color=BLUE, clip_on=False)
        ax.set(title=title, xticks=pixels, yticks=[0, 1], ylim=(0, 1.05))
        ax.set_xlabel(t("pixel centres", "像素中心"))
    return figure


def figure_m05_quad(t: Translate) -> Figure:
    figure, (round_, screen) = panels([1, 1.75], 2.75)
    axes = ellipse_axes(example.COVARIANCE)
    for ax, basis in ((round_, np.eye(2)), (screen, axes)):
        reach = QUAD_SIGMAS * basis
        glow(ax, basis.T @ basis, abs(reach).max() * 1.1)
        line(ax, SQUARE @ reach, INK, lw=1.2, marker="o", ms=4)
        line(ax, CIRCLE @ reach, ORANGE, lw=1)
        arrow(ax, reach[0], PURPLE)
        arrow(ax, reach[1], GREEN)
    box = QUAD_SIGMAS * box_sigma(example.COVARIANCE)
    line(screen, SQUARE * box, MUTED, lw=1, ls="--")
    label(
        screen,
        (-box[0], box[1] + 4),
        t("m04's box", "m04 的包围盒"),
        MUTED,
        "left",
    )
    label(screen, (30, 3), "3σ₁", PURPLE)
    label(screen, (-11, 6), "3σ₂", GREEN)
    blank(round_, (-3.7, 3.7), (-3.9, 3.9))
    blank(screen, (-55, 55), (-33, 33))
    round_.set_title(t("in sigmas: round", "以 σ 计：圆"))
    screen.set_title(
        t("in pixels: stretched and turned", "以像素计：拉伸并旋转")
    )
    return figure


def figure_m06_activations(t: Translate) -> Figure:
    figure, (scale, opacity) = panels([1, 1], 2.4)
    stored = np.linspace(-5, 1, 61)
    scale.plot(stored, activate_scale(stored), color=BLUE)
    scale.set(title=t("scale", "尺度"), xticks=[-4, -2, 0], yticks=[0, 1, 2])
    stored = np.linspace(-6, 6, 61)
    opacity.plot(stored, activate_opacity(stored), color=ORANGE)
    opacity.set(
        title=t("opacity", "不透明度"), xticks=[-4, 0, 4], yticks=[0, 0.5, 1]
    )
    for ax in (scale, opacity):
        ax.set_xlabel(t("number in the file", "文件中的数"))
        ax.grid()
    return figure


def figure_m06_axes(t: Translate) -> Figure:
    figure, steps = panels([1, 1, 1], 2.0)
    scale, z = np.array([1.7, 0.6, 1]), np.array([0, 0, 1])
    shapes = {
        t("a unit ball", "单位球"): np.eye(3),
        t("S stretches it", "S 把它拉伸"): np.diag(scale),
        t("R then turns it", "R 再把它旋转"): splat_axes(turn(z, 35), scale),
    }
    for ax, (title, axes) in zip(steps, shapes.items(), strict=True):
        blank(ax, (-1.9, 1.9), (-1.3, 1.3))
        ax.set_title(title)
        ax.fill(*(CIRCLE @ axes[:2, :2]).T, color=ORANGE, alpha=0.2, lw=0)
        line(ax, CIRCLE @ axes[:2, :2], ORANGE)
        arrow(ax, axes[0, :2], RED)
        arrow(ax, axes[1, :2], GREEN)
    return figure
