"""An exact depth sort that is quick enough for millions of splats."""

import numpy as np

from shared.arrays import Floats, Indices


# region sort_keys
def sort_keys(depth: Floats) -> Indices:
    """One int64 (N,) a splat: its depth's bits on top, its index below.

    Positive floats are in the same order as their bits, so sorting these
    sorts by depth and then by index. Negative depths all come first.
    """
    halves = np.empty((len(depth), 2), "<i4")
    halves[:, 0] = np.arange(len(depth), dtype=np.int32)
    halves[:, 1] = depth.astype(np.float32, copy=False).view(np.int32)
    return halves.view("<i8")[:, 0]
    # endregion sort_keys


# region front_to_back
def front_to_back(depth: Floats, near: float) -> Indices:
    """Indices of the splats at `near` or beyond, nearest first."""
    keys = sort_keys(depth)
    # Plain numbers sort with SIMD, where argsort has to chase indices. Read
    # as doubles, the same bits are in the same order, and sort faster still.
    keys.view("<f8").sort()
    first = np.searchsorted(keys, sort_keys(np.array([near]))[0])
    return keys[first:].astype(np.int32)  # the lower half
    # endregion front_to_back
