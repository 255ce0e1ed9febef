"""What the derivations share: one example splat, and larger labels."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from shared.arrays import Floats
from shared.ellipse import ellipse_axes
from tools.figures import sketch
from tools.figures.sketch import CIRCLE

LABEL_PT = 13  # still legible when a phone halves the figure

# A 3-4-5 triangle keeps every number of the running example whole.
ROTATION = np.array([(0.8, -0.6), (0.6, 0.8)])
SCALE = np.array([10.0, 5.0])
AXES = (ROTATION * SCALE).T  # one axis a row
COVARIANCE = AXES.T @ AXES

ORIGIN = np.zeros(2)

# Enough for a sampled variance to be right to about half a per cent.
SAMPLE_COUNT = 100_000


def round_samples(count: int, dimensions: int = 2) -> Floats:
    """Points (count, dimensions) of a round Gaussian with a sigma of 1."""
    return np.random.default_rng(1).normal(size=(count, dimensions))


def ellipse(covariance: Floats, sigmas: float = 1) -> Floats:
    """The outline (K, 2) that lies this many sigmas from the origin."""
    return sigmas * CIRCLE @ ellipse_axes(covariance)


def panels(height_in: float, *titles: str) -> tuple[Figure, list[Axes]]:
    """A row of plots, one for each title."""
    figure, row = sketch.panels([1] * len(titles), height_in)
    for plot, title in zip(row, titles, strict=True):
        plot.set_title(title, fontsize=LABEL_PT)
        plot.tick_params(labelsize=LABEL_PT - 1)
        plot.xaxis.label.set_fontsize(LABEL_PT)
        plot.yaxis.label.set_fontsize(LABEL_PT)
    return figure, row


label = partial(sketch.label, size=LABEL_PT)
