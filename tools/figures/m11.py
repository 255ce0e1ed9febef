"""The figures and worked numbers of m11."""

import numpy as np
from matplotlib.figure import Figure

from shared.app.fitting import flat
from shared.app.options import DEFAULT_SIZE
from shared.arrays import Bytes, Floats
from shared.blending import (
    over_backward,
    splat_alpha,
    splat_alpha_backward,
    transmittance,
)
from shared.covariance import mahalanobis_sq, mahalanobis_sq_backward, to_conic
from shared.fit.built_in import photograph
from shared.fit.cpu.flat import SPLATS, fit_flat
from shared.fit.cpu.picture import whole_picture
from shared.fit.dataset import HOLD_OUT_EVERY
from shared.fit.densify import EVERY
from shared.fit.parameters import to_splats
from shared.fit.plan import Plan
from shared.formats.datasets.photographs import LONGEST_PX
from shared.projection import project_axis, project_axis_backward
from shared.scenes.framing import opening_orbit
from shared.scenes.samples import read_island
from tools.figures.m11_recording import STEPS, recording
from tools.figures.style import (
    BLUE,
    INK,
    MUTED,
    ORANGE,
    Translate,
    new_figure,
)

# One white splat on black, at x = 0, and one pixel to the right of it.
SIGMA_PX, OPACITY, PIXEL_X, TARGET = 2.0, 0.8, 2.0, 0.7
CONIC = to_conic(SIGMA_PX**2 * np.eye(2))
NUDGE_PX = 0.01
SHOWN_STEPS = (1, 15, EVERY, 4 * EVERY, STEPS[-1])
FLAT_STEPS = (1, 15, flat.STEPS)
STAGE_SIZE = (DEFAULT_SIZE[0] // 2, DEFAULT_SIZE[1] // 2)


def alpha_at(offset_x: Floats | float) -> Floats:
    offset_px = np.multiply.outer(offset_x, (1, 0))
    return splat_alpha(np.array(OPACITY), mahalanobis_sq(offset_px, CONIC))


def projection_numbers() -> dict[str, str]:
    """An axis at a centre, with a camera whose w is the world's z."""
    matrix, viewport = np.eye(4)[[0, 1, 2, 2]], np.array([200.0, 200.0])
    center, axis = np.array([1.0, 0, 4, 4]), np.array([0.2, 0, 0.1])
    farther = center + NUDGE_PX * np.eye(4)[3]
    length, nudged = (
        project_axis(c, axis, matrix, viewport)[0] for c in (center, farther)
    )
    d_center, _ = project_axis_backward(
        center, axis, matrix, viewport, np.array([1.0, 0])
    )
    return {
        "h": f"{viewport[0] / 2:g}",
        "c_x": f"{center[0]:g}",
        "c_w": f"{center[3]:g}",
        "delta_x": f"{axis[0]:g}",
        "delta_w": f"{axis[2]:g}",
        "axis_px": f"{length:g}",
        "d_c_w": f"{d_center[3]:g}",
        "axis_change": f"{nudged - length:.5f}",
    }


def numbers_m11() -> dict[str, str]:
    offset_px, alpha = np.array([PIXEL_X, 0]), alpha_at(PIXEL_X)
    d_alpha = np.sign(alpha - TARGET)
    _, d_distance_sq = splat_alpha_backward(np.array(OPACITY), alpha, d_alpha)
    d_offset, _ = mahalanobis_sq_backward(offset_px, CONIC, d_distance_sq)
    loss, nudged = (abs(alpha_at(PIXEL_X - x) - TARGET) for x in (0, NUDGE_PX))
    # A dark grey layer over a white one, on a pixel that is too bright.
    alphas, shade = np.array([0.5, 0.8]), np.array([0.2, 1.0])
    shows = transmittance(alphas)
    behind = (alphas * shows * shade)[1]
    d_front = over_backward(alphas[0], shows[0], shade[0], behind)
    return projection_numbers() | {
        "flat_splats": f"{SPLATS}",
        "flat_steps": f"{flat.STEPS}",
        "sigma": f"{SIGMA_PX:g}",
        "opacity": f"{OPACITY:g}",
        "x": f"{PIXEL_X:g}",
        "target": f"{TARGET:g}",
        "distance_sq": f"{mahalanobis_sq(offset_px, CONIC):g}",
        "alpha": f"{alpha:.3f}",
        "loss": f"{loss:.3f}",
        "d_alpha": f"{d_alpha:g}",
        "d_distance_sq": f"{d_distance_sq:.3f}",
        "d_center": f"{-d_offset[0]:.3f}",
        "nudge": f"{NUDGE_PX:g}",
        "change": f"{nudged - loss:.5f}",
        "front_alpha": f"{alphas[0]:g}",
        "back_alpha": f"{alphas[1]:g}",
        "front_shade": f"{shade[0]:g}",
        "behind": f"{behind:g}",
        "d_front": f"{d_front:g}",
        "every": f"{EVERY}",
        "held": f"{HOLD_OUT_EVERY}",
        "steps": f"{Plan.steps:,}",
        "splats": f"{Plan.splats:,}",
        "longest": f"{LONGEST_PX}",
    }


def contact_sheet(
    pictures: dict[str, Bytes], rows: int, height_in: float
) -> Figure:
    figure = new_figure(6.5, height_in)
    panels = figure.subplots(rows, len(pictures) // rows).flat
    for axes, (title, picture) in zip(panels, pictures.items(), strict=True):
        axes.imshow(picture)
        axes.set_title(title)
        axes.set_axis_off()
    return figure


def figure_m11_stages(t: Translate) -> Figure:
    island = read_island()
    camera = opening_orbit(island.splats, island.up, STAGE_SIZE).camera(
        STAGE_SIZE
    )
    tables = dict(zip(STEPS, recording()[0], strict=True))
    stages = {
        t(f"step {step}", f"第 {step} 步"): to_splats(tables[step])
        for step in SHOWN_STEPS
    }
    stages[t("target", "目标")] = island.splats
    pictures = {name: photograph(s, camera) for name, s in stages.items()}
    return contact_sheet(pictures, 2, 3.75)


def figure_m11_flat(t: Translate) -> Figure:
    target = flat.flat_target()
    fitted = [now for now, _ in fit_flat(target, flat.STEPS, Plan.seed)]
    stages = {
        t(f"step {n}", f"第 {n} 步"): whole_picture(fitted[n - 1], flat.SIZE)
        for n in FLAT_STEPS
    }
    return contact_sheet(stages | {t("target", "目标"): target}, 1, 1.5)


def figure_m11_pixel(t: Translate) -> Figure:
    figure = new_figure(6.5, 2.6)
    axes, x = figure.subplots(), np.linspace(-6, 7, 200)
    axes.plot(x, alpha_at(x), color=ORANGE, label=t("now", "现在"))
    moved = t("moved to the right", "向右移动之后")
    axes.plot(x, alpha_at(x - 0.5), "--", color=MUTED, label=moved)
    ends = [float(alpha_at(PIXEL_X)), TARGET]
    axes.plot([PIXEL_X] * 2, ends, color=INK, linewidth=1)
    for y, color in zip(ends, (ORANGE, BLUE), strict=True):
        axes.plot(PIXEL_X, y, "o", color=color)
    wanted = t("the photograph's pixel", "照片上的像素")
    axes.text(PIXEL_X + 0.25, TARGET, wanted, color=BLUE, va="center")
    axes.set(
        xlabel=t("x, in pixels", "x（像素）"), ylabel="alpha", ylim=(0, 1)
    )
    axes.legend(loc="upper left")
    return figure
