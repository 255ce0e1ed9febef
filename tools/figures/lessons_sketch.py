"""The strokes that the lessons' diagrams share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from shared.arrays import Floats
from shared.blending import gaussian
from shared.covariance import mahalanobis_sq, to_conic
from shared.quad import quad_corner
from tools.figures.style import INK, new_figure

WIDTH_IN = 6.5
CORNERS = quad_corner(np.arange(4))
SQUARE = CORNERS[[0, 1, 3, 2, 0]]  # in order around its edge
ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def panels(
    widths: list[float], height_in: float, **sharing: Any
) -> tuple[Figure, list[Axes]]:
    """A row of plots with these relative widths."""
    figure = new_figure(WIDTH_IN, height_in)
    figure.subplots(1, len(widths), width_ratios=widths, **sharing)
    return figure, figure.axes


def blank(ax: Axes, x: tuple[float, float], y: tuple[float, float]) -> None:
    """Make a plot a sheet of paper, on which circles are round."""
    ax.set(xlim=x, ylim=y, aspect="equal")
    ax.set_axis_off()


def line(ax: Axes, points: ArrayLike, color: str, **style: Any) -> None:
    ax.plot(*np.transpose(points), color=color, **style)


def arrow(
    ax: Axes, end: ArrayLike, color: str, start: ArrayLike = (0, 0)
) -> None:
    step = np.subtract(end, start)
    ax.quiver(
        *np.asarray(start), *step, color=color, zorder=5,
        angles="xy", scale_units="xy", scale=1, units="inches", width=0.026,
        headwidth=4, headlength=4, headaxislength=3.6,
    )  # fmt: skip


def label(
    ax: Axes, at: ArrayLike, text: str, color: str = INK, align: str = "center"
) -> None:
    x, y = np.asarray(at)
    ax.text(x, y, text, color=color, ha=align, va="center", zorder=6)


def glow(ax: Axes, covariance: Floats, reach: float, color: str) -> None:
    """Paint a Gaussian at the origin, out to `reach` on each side."""
    steps = np.linspace(-reach, reach, 192)
    offset = np.dstack(np.meshgrid(steps, steps))
    alpha = gaussian(mahalanobis_sq(offset, to_conic(covariance)))
    picture = np.dstack([np.full((*alpha.shape, 3), to_rgb(color)), alpha])
    extent = (-reach, reach, -reach, reach)
    ax.imshow(picture, extent=extent, origin="lower", interpolation="none")
