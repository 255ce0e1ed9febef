"""Inputs with no symmetry for a wrong answer to hide behind."""

from collections.abc import Sequence

import numpy as np

from shared.arrays import Color, Floats
from shared.camera import look_at
from shared.covariance import screen_covariance
from shared.fit.cpu.flat_axes import flat_axes
from shared.projection import to_clip
from shared.screen import Ellipses

COUNT = 16  # random rows for each function
DECIMALS = 2  # few enough to follow by hand


def uniform(seed: int, low: float, high: float, *entry: int) -> Floats:
    """Random rows (COUNT, *entry), the same on every run."""
    rng = np.random.default_rng(seed)
    return rng.uniform(low, high, (COUNT, *entry)).round(DECIMALS)


# A camera in whole numbers, for the first and simplest case.
EASY_MATRIX = np.array([
    [2.0, 0, 0, 1],
    [0, 4, 0, -2],
    [0, 0, -1, 3],
    [0, 0, -1, 4],
])  # fmt: skip
# A position and a rotation: at (5, 1, 2), looking along -x.
EASY_POSE = (
    np.array([5.0, 1, 2]),
    np.array([(0.0, 0, 1), (0, 1, 0), (-1, 0, 0)]),
)
EASY_VIEWPORT = np.array([200.0, 100.0])
EASY_CLIP = to_clip(np.array([[1.0, 2.0, -1.0]]), EASY_MATRIX)

CAMERA = look_at((2.5, 1.5, 3.5), (0.3, -0.2, 0.1), up=(0.2, 1, 0), far=20)
MATRIX, VIEWPORT = CAMERA.view_projection.round(DECIMALS), CAMERA.viewport
POINTS = uniform(1, -1.5, 1.5, 3)
CLIP = to_clip(POINTS, MATRIX).round(DECIMALS)

# Close to the camera, and far out of the picture to the lower left.
OUTSIDE_CLIP = np.array([[-1.5, -2.0, 0.3, 0.5]])

EASY_COVARIANCE = np.array([[[13.0, 6.0], [6.0, 8.0]]])  # eigenvalues 17, 4
AXES_PX = uniform(2, -6, 6, 3, 2)
COVARIANCES = screen_covariance(AXES_PX).round(DECIMALS)
OFFSETS_PX = uniform(3, -9, 9, 2)


Pair = tuple[float, float]
# Centre and sigmas in pixels, degrees of turn, opacity and colour.
Row = tuple[Pair, Pair, float, float, Color]


def ellipses(rows: Sequence[Row]) -> Ellipses:
    """Splats on the screen, written out by hand, nearest first."""
    center_px, sigma_px, degrees, opacity, color = (
        np.array(column, float) for column in zip(*rows, strict=True)
    )
    covariance = screen_covariance(flat_axes(np.radians(degrees), sigma_px))
    return Ellipses(center_px, covariance, opacity, color)
