"""The square that a splat is drawn on."""

import numpy as np

from shared.arrays import Floats, Indices

# region quad_corner
# At 3 sigmas the Gaussian is down to 1.1%, and the quad can stop.
QUAD_SIGMAS = 3.0


def quad_corner(vertex_id: Indices) -> Floats:
    """Corners (..., 2) 0 to 3 of a square from -1 to 1, in strip order."""
    return np.stack([vertex_id & 1, vertex_id >> 1], axis=-1) * 2.0 - 1.0
    # endregion quad_corner
