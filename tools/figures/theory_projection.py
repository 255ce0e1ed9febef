"""Figures and numbers: why we project, the Jacobian, and the pinhole."""

from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure

from shared.arrays import Floats
from shared.blending import gaussian
from shared.camera import Camera
from shared.covariance import mahalanobis_sq, screen_covariance, to_conic
from shared.projection import clip_to_px, project_axis, to_clip
from tools.figures.sketch import (
    CIRCLE,
    SQUARE,
    arrow,
    blank,
    dots,
    glow,
    line,
)
from tools.figures.style import BLUE, GREEN, INK, MUTED, ORANGE, RED, Translate
from tools.figures.theory_common import (
    COVARIANCE,
    ORIGIN,
    SAMPLE_COUNT,
    ellipse,
    label,
    panels,
    round_samples,
)
from tools.figures.writing import tex

# At the origin and unturned, so that the world is view space.
CAMERA = Camera(np.zeros(3), np.eye(3), (500.0, 500.0), (640, 480))
CENTER = np.array([1.0, 0.5, -5.0])
RADAR_CENTER = np.array([10.0, np.pi / 6])  # a range and a bearing
RAY_STEP = 0.5


def to_px(point: Floats, camera: Camera = CAMERA) -> Floats:
    """Points (..., 3) projected exactly, to pixels (..., 2)."""
    return clip_to_px(to_clip(point, camera.view_projection), camera.viewport)


def axes_to_px(
    center: Floats, axes: Floats, camera: Camera = CAMERA
) -> Floats:
    """Axes (K, 3) projected by the derivative, to pixels (K, 2)."""
    center_clip = to_clip(center, camera.view_projection)
    return project_axis(
        center_clip, axes, camera.view_projection, camera.viewport
    )


def march(x: Floats) -> Floats:
    """The example's density summed along the ray through each x (K,)."""
    z = np.arange(-50, 50, RAY_STEP)
    points = np.dstack(np.meshgrid(x, z))
    density = gaussian(mahalanobis_sq(points, to_conic(COVARIANCE)))
    return density.sum(axis=0) * RAY_STEP


def figure_rays_through_fog(t: Translate) -> Figure:
    figure, (fog, screen) = panels(
        3.1,
        t("Rays through the splat", "穿过高斯点的光线"),
        t("What each ray meets", "每条光线遇到的总量"),
    )
    rays = np.arange(-20.0, 21, 5)
    glow(fog, COVARIANCE, 27, peak=0.85)
    for x in rays:
        line(fog, [(x, 19), (x, -19)], BLUE, lw=0.9)
        dots(fog, (x, 19), BLUE)
    arrow(fog, (-17, -22), MUTED, start=(-26, -22))
    arrow(fog, (-26, -13), MUTED, start=(-26, -22))
    label(fog, (-14.5, -22), "x")
    label(fog, (-26, -10.5), "z")
    blank(fog, (-28, 27), (-24, 22))
    xs = np.linspace(-27, 27, 109)
    bell = march(np.zeros(1)) * gaussian(xs**2 / COVARIANCE[0, 0])
    screen.plot(xs, bell, color=ORANGE)
    dots(screen, np.column_stack([rays, march(rays)]), BLUE, 7)
    screen.set(xlabel="x", xticks=rays[::2], yticks=(0, 5, 10, 15))
    return figure


def numbers_ray_sums() -> dict[str, str]:
    (a, b), (_, c) = COVARIANCE
    x = np.array([0.0, 5, 10, 20])
    factor = np.sqrt(2 * np.pi * (c - b * b / a))
    return {
        "a": tex(a),
        "factor": tex(factor, 3),
        "step": tex(RAY_STEP),
        "x": " | ".join(map(tex, x)),
        "marched": " | ".join(f"{v:.3f}" for v in march(x)),
        "formula": " | ".join(f"{v:.3f}" for v in factor * gaussian(x**2 / a)),
    }


def figure_taylor_tangent(t: Translate) -> Figure:
    figure, (plot,) = panels(3.0, "")
    focal, depth = CAMERA.focal_px[0], -CENTER[2]
    w = np.linspace(2.2, 9, 80)
    tangent = focal / depth - focal / depth**2 * (w - depth)
    plot.fill_between(w, tangent, focal / w, color=RED, alpha=0.15, lw=0)
    plot.plot(w, focal / w, color=ORANGE)
    plot.plot(w, tangent, color=BLUE)
    dots(plot, (depth, focal / depth), INK, 8)
    label(plot, (2.8, 200), f"g(w) = {focal:.0f} / w", ORANGE, "left")
    label(plot, (3.0, 112), t("tangent", "切线"), BLUE)
    label(plot, (8.55, 43), t("error", "误差"), RED)
    plot.set(xlabel=t("depth w", "深度 w"), ylabel=t("pixels", "像素"))
    plot.set(xticks=(3, 5, 7, 9), yticks=(0, 100, 200))
    return figure


def numbers_taylor_steps() -> dict[str, str]:
    focal, depth = CAMERA.focal_px[0], -CENTER[2]
    h = np.array([1, 0.5, 0.25, 0.125])
    exact = focal / (depth + h)
    linear = focal / depth - focal / depth**2 * h
    return {
        "focal": tex(focal),
        "depth": tex(depth),
        "value": tex(focal / depth),
        "slope": tex(-focal / depth**2),
        "h": " | ".join(tex(v, 3) for v in h),
        "exact": " | ".join(f"{v:.2f}" for v in exact),
        "linear": " | ".join(f"{v:.2f}" for v in linear),
        "error": " | ".join(f"{v:.2f}" for v in exact - linear),
    }


def radar(reading: Floats) -> Floats:
    """A range and a bearing (..., 2) to a position (..., 2)."""
    r, angle = np.moveaxis(reading, -1, 0)
    return np.stack([r * np.cos(angle), r * np.sin(angle)], axis=-1)


def radar_jacobian() -> Floats:
    """The Jacobian (2, 2) of `radar` at RADAR_CENTER."""
    r, angle = RADAR_CENTER
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([(cos, -r * sin), (sin, r * cos)])


def figure_bent_cloud(t: Translate) -> Figure:
    figure, row = panels(
        2.7,
        t("Large", "较大"),
        t("¼ the size", "缩小到 ¼"),
        t("1/16 the size", "缩小到 1/16"),
    )
    center = radar(RADAR_CENTER)
    for plot, size in zip(row, (1, 1 / 4, 1 / 16), strict=True):
        scale = size * np.array([0.9, 0.4])
        points = radar(RADAR_CENTER + round_samples(200) * scale) - center
        exact = radar(RADAR_CENTER + 2 * CIRCLE * scale) - center
        axes = radar_jacobian() * scale
        dots(plot, points / size, MUTED, 2.2)
        line(plot, exact / size, ORANGE, lw=2.4)
        line(plot, ellipse(axes @ axes.T, 2) / size, BLUE, ls="--")
        blank(plot, (-8.5, 6.5), (-9.5, 8.5))
    return figure


def numbers_radar() -> dict[str, str]:
    scale = np.array([0.2, 0.05])
    jacobian, covariance = radar_jacobian(), np.diag(scale**2)
    points = radar(RADAR_CENTER + round_samples(SAMPLE_COUNT) * scale)
    return {
        "range": tex(RADAR_CENTER[0]),
        "bearing": tex(np.degrees(RADAR_CENTER[1])),
        "range_sigma": tex(scale[0]),
        "bearing_sigma": tex(scale[1]),
        "covariance": tex(covariance, 4),
        "jacobian": tex(jacobian, 3),
        "propagated": tex(jacobian @ covariance @ jacobian.T, 3),
        "count": f"{SAMPLE_COUNT:,}",
        "sampled": tex(np.cov(points.T), 3),
    }


def figure_pinhole_steps(t: Translate) -> Figure:
    figure, (plot,) = panels(3.4, "")
    # Seen along y: depth runs to the right and x runs up.
    point, focal = np.array([7.0, 2.8]), 3.6
    arrow(plot, (9.7, 0), MUTED)
    line(plot, [(focal, -0.1), (focal, 3.3)], lw=2.5)
    line(plot, [point, point * (1, 0)], MUTED, ls=":")
    for step, color in (((0, 0), INK), ((0, 1.1), ORANGE), ((2.3, 0), BLUE)):
        end = point + step
        line(plot, np.array([ORIGIN, end]), color, lw=0.9)
        dots(plot, end * focal / end[0], color, 8)
        if any(step):
            arrow(plot, end, color, start=point)
    dots(plot, [ORIGIN, point], INK, 8)
    label(plot, (0.2, 0.6), t("camera", "相机"))
    label(plot, (focal, 3.6), t("screen", "屏幕"))
    label(plot, (focal, -0.4), "f")
    label(plot, (point[0], -0.4), "w")
    label(plot, (9.5, -0.4), "−z", MUTED)
    label(plot, (7.25, 1.2), "x")
    label(plot, (7.2, 3.7), t("sideways", "横向一步"), ORANGE, "left")
    label(plot, (8.4, 2.1), t("away", "远离一步"), BLUE)
    blank(plot, (-0.6, 9.9), (-0.7, 4.1))
    return figure


def figure_balls_on_screen(t: Translate) -> Figure:
    figure, (plot,) = panels(3.6, "")
    camera = replace(CAMERA, focal_px=(220.0, 220.0), size=(720, 400))
    for x in np.arange(-6, 7, 3.0):
        for y in (-3, 0, 3):
            center = np.array([x, y, -5])
            center_px = to_px(center, camera)
            axes_px = axes_to_px(center, 0.95 * np.eye(3), camera)
            outline = ellipse(screen_covariance(axes_px))
            line(plot, center_px + outline, ORANGE)
            for axis_px, color in zip(
                axes_px, (RED, GREEN, BLUE), strict=True
            ):
                line(plot, [center_px, center_px + axis_px], color)
    line(plot, (SQUARE + 1) * camera.viewport / 2, MUTED, lw=1)
    blank(plot, (-2, 722), (-2, 402))
    return figure


def numbers_pinhole() -> dict[str, str]:
    focal, (x, y, z) = CAMERA.focal_px[0], CENTER
    jacobian = focal / -z * np.array([(1, 0, x / -z), (0, 1, y / -z)])
    axis, scale = np.array([0.1, 0, 0.1]), 0.1
    axes_px = axes_to_px(CENTER, scale * np.eye(3))
    center_clip = to_clip(CENTER, CAMERA.view_projection)
    delta = CAMERA.view_projection[:, :3] @ axis
    return {
        "size": "{} × {}".format(*CAMERA.size),
        "focal": tex(focal),
        "center": tex(CENTER),
        "center_px": tex(to_px(CENTER)),
        "jacobian": tex(jacobian),
        "axis": tex(axis),
        "by_jacobian": tex(jacobian @ axis),
        "clip_xy": tex(center_clip[:2], 3),
        "clip_w": tex(center_clip[3]),
        "delta_xy": tex(delta[:2], 3),
        "delta_w": tex(delta[3]),
        "by_quotient": tex(axes_to_px(CENTER, axis)),
        "exact": tex(to_px(CENTER + axis) - to_px(CENTER), 2),
        "scale": tex(scale),
        "propagated": tex(scale**2 * jacobian @ jacobian.T),
        "screen": tex(screen_covariance(axes_px)),
    }
