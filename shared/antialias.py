"""The antialiased mode: blur a splat without adding to its ink."""

import numpy as np

from shared.arrays import Floats
from shared.covariance import BLUR_VARIANCE


# region antialias_factor
def antialias_factor(covariance: Floats) -> Floats:
    """Area before the blur over area after it (...), for a (..., 2, 2)."""
    before = np.linalg.det(covariance - BLUR_VARIANCE * np.eye(2))
    return np.sqrt(np.maximum(before, 0) / np.linalg.det(covariance))
    # endregion antialias_factor
