"""The strokes that the diagrams share."""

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
from tools.figures.style import INK, ORANGE, new_figure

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


def line(ax: Axes, points: ArrayLike, color: str = INK, **style: Any) -> None:
    ax.plot(*np.transpose(points), color=color, **style)


def dots(ax: Axes, points: ArrayLike, color: str, size: float = 6) -> None:
    line(ax, np.atleast_2d(points), color, marker="o", ls="", ms=size, mew=0)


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
    ax: Axes,
    at: ArrayLike,
    text: str,
    color: str = INK,
    align: str = "center",
    size: float | None = None,
) -> None:
    x, y = np.asarray(at)
    ax.text(
        x, y, text, color=color, ha=align, va="center", size=size, zorder=6
    )


def grid(reach: float, count: int = 96) -> Floats:
    """Cell centres (count, count, 2) of a square, bottom row first."""
    steps = ((np.arange(count) + 0.5) / count * 2 - 1) * reach
    return np.dstack(np.meshgrid(steps, steps))


def paint(ax: Axes, alpha: Floats, reach: float) -> None:
    """Show alphas (K, K), bottom row first, as orange over the page."""
    picture = np.dstack([np.full((*alpha.shape, 3), to_rgb(ORANGE)), alpha])
    extent = (-reach, reach, -reach, reach)
    ax.imshow(picture, extent=extent, origin="lower", interpolation="none")


def glow(ax: Axes, covariance: Floats, reach: float, peak: float = 1) -> None:
    """Paint a Gaussian at the origin, out to `reach` on each side."""
    distance_sq = mahalanobis_sq(grid(reach, 192), to_conic(covariance))
    paint(ax, peak * gaussian(distance_sq), reach)
