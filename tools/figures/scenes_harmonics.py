"""The diagrams of m08."""

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from shared.camera import look_at
from shared.harmonics import sh_basis
from tools.figures.lessons_sketch import (
    CIRCLE,
    arrow,
    blank,
    label,
    line,
    panels,
)
from tools.figures.style import BLUE, INK, MUTED, ORANGE, Translate

BANDS = range(4)
BALL_PX = 96
COLUMN, ROW = 2.35, 2.85  # from one ball to the next, in radii
HIGHLIGHT_POWER = 6  # of a cosine: narrower than four bands can follow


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
