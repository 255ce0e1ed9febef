"""The ellipse inside a covariance: its eigenvalues and eigenvectors."""

import numpy as np

from shared.arrays import Floats

# Below this share of its size, an ellipse's stretch is rounding error.
ROUND = 1e-6


# region eigenvalues
def eigenvalues(covariance: Floats) -> Floats:
    """The large and the small variance (..., 2) of a (..., 2, 2)."""
    a, b = covariance[..., 0, 0], covariance[..., 0, 1]
    c = covariance[..., 1, 1]
    middle = (a + c) / 2
    radius = np.hypot((a - c) / 2, b)
    return np.stack([middle + radius, middle - radius], axis=-1)
    # endregion eigenvalues


# region major_direction
def major_direction(covariance: Floats) -> Floats:
    """The unit eigenvector (..., 2) of the large eigenvalue."""
    a, b = covariance[..., 0, 0], covariance[..., 0, 1]
    c = covariance[..., 1, 1]
    # large - min(a, c), in a form that subtracts no near-equal numbers.
    gap = abs(a - c) / 2 + np.hypot((a - c) / 2, b)
    gap = np.maximum(gap, ROUND * (a + c))  # a circle takes any direction
    x, y = np.where(a >= c, [gap, b], [b, gap]) / np.hypot(gap, b)
    return np.stack([x, y], axis=-1)
    # endregion major_direction


# region ellipse_axes
def ellipse_axes(covariance: Floats) -> Floats:
    """The long and the short 1-sigma axis, as rows of (..., 2, 2)."""
    sigma = np.sqrt(np.maximum(eigenvalues(covariance), 0))
    major = major_direction(covariance)
    minor = np.stack([-major[..., 1], major[..., 0]], axis=-1)
    return np.stack([major, minor], axis=-2) * sigma[..., None]
    # endregion ellipse_axes
