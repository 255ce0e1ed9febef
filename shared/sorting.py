"""The order in which splats are blended."""

import numpy as np

from shared.arrays import Floats, Indices


# region view_depth
def view_depth(centers: Floats, view: Floats) -> Floats:
    """How far in front of the camera (N,) the centres (N, 3) are."""
    row = view[2].astype(np.float32)  # view z, which points backwards
    centers = centers.astype(np.float32, copy=False)  # as the trainers do
    return centers @ -row[:3] - row[3]
    # endregion view_depth


# region back_to_front
def back_to_front(depth: Floats) -> Indices:
    """Indices (N,), farthest first. In a tie the lower index is in front."""
    return np.argsort(depth, kind="stable")[::-1]
    # endregion back_to_front
