"""The diagrams and worked numbers of m13."""

import numpy as np
from matplotlib.figure import Figure

from shared.arrays import Floats
from shared.motion import center_at, opacity_at
from shared.scenes import voyage
from shared.slicing import slice_covariance, slice_velocity
from tools.figures.sketch import (
    CIRCLE,
    arrow,
    blank,
    glow,
    label,
    line,
    panels,
)
from tools.figures.style import BLUE, GREEN, INK, MUTED, ORANGE, Translate
from tools.figures.writing import tex

# The lesson's example, as two axes in x, y, z and t: one at a single moment,
# and one along the path.
AXES = np.array([(0.1, 0, 0, 0), (0.2, 0, 0, 0.25)])
COVARIANCE = AXES.T @ AXES
ELAPSED = np.array(0.25)
VELOCITY, DURATION = slice_velocity(COVARIANCE), COVARIANCE[3, 3] ** 0.5
SIGMA = slice_covariance(COVARIANCE)[0, 0] ** 0.5
ONE = np.array(1.0)


def numbers_m13() -> dict[str, str]:
    return {
        "xx": tex(COVARIANCE[0, 0]),
        "xt": tex(COVARIANCE[0, 3]),
        "tt": tex(COVARIANCE[3, 3], 4),
        "velocity": tex(VELOCITY[0]),
        "duration": tex(DURATION),
        "sigma": tex(SIGMA),
        "shadow": tex(COVARIANCE[0, 0] ** 0.5),
        "elapsed": tex(ELAPSED),
        "center": tex(center_at(np.zeros(3), VELOCITY[None], ELAPSED)[0]),
        "peak": tex(opacity_at(ONE, DURATION, ELAPSED)),
        "boats": str(voyage.BOAT_COPIES),
    }


def figure_m13_slices(t: Translate) -> Figure:
    figure, (whole, slices) = panels([1, 1], 3.3)
    reach, axes = 0.7, AXES[:, [3, 0]]  # t across, and x up
    blank(whole, (-reach, reach), (-reach, reach))
    glow(whole, axes.T @ axes, reach)
    line(whole, CIRCLE @ axes, INK, lw=1)
    ends = np.array([-0.6, 0.6])
    line(whole, np.outer(ends, (1, VELOCITY[0])), INK, lw=1, ls="--")
    label(whole, (0.56, 0.56), t("path", "路径"))
    for end, name in (((-0.4, -0.66), "t"), ((-0.66, -0.4), "x")):
        arrow(whole, end, MUTED, (-0.66, -0.66))
        label(whole, 1.2 * np.add(end, 0.66) - 0.66, name, MUTED)
    x = np.linspace(-0.6, 0.6, 200)
    for elapsed, color in ((-0.4, MUTED), (0.0, BLUE), (0.25, GREEN)):
        line(whole, [(elapsed, -0.55), (elapsed, 0.55)], color)
        offsets = np.column_stack([np.full_like(x, elapsed), x])
        distance_sq = np.square(offsets @ np.linalg.inv(axes)).sum(axis=1)
        height = np.exp(-distance_sq / 2)
        slices.plot(x, height, color=color)
        top = (x[height.argmax()] + 0.4 * elapsed, height.max() + 0.06)
        label(slices, top, f"d = {elapsed:g}".replace("-", "−"), color)
    slices.set(xlabel="x", ylim=(0, 1.15), yticks=[0, 0.5, 1])
    whole.set_title(t("One Gaussian in x and t", "x–t 平面上的高斯"))
    slices.set_title(t("Three slices", "三个切片"))
    return figure


def figure_m13_relay(t: Translate) -> Figure:
    figure, (ax,) = panels([1], 2.2)
    time: Floats = np.linspace(0, 1, 400)
    copies = voyage.BOAT_COPIES
    for k in range(-1, copies + 2):
        duration = np.array(voyage.DURATION / copies)
        opacity = opacity_at(ONE, duration, time - k / copies)
        ax.plot(time, opacity, color=(BLUE, ORANGE)[k % 2])
    ax.set(xlim=(0, 1), ylim=(0, 1.1), yticks=[0, 0.5, 1])
    ax.set(
        xlabel=t("time", "时间"),
        ylabel=t("factor on opacity", "不透明度的系数"),
    )
    return figure
