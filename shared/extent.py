"""How far a splat reaches on screen, and whether it is seen at all."""

import numpy as np

from shared.arrays import Floats, Mask
from shared.blending import MIN_ALPHA

# region clamp_center
# The trainers take the derivative no farther out than 1.3 half pictures.
# Beyond that it grows without bound and smears splats across the screen.
MAX_NDC = 1.3


def clamp_center(center_clip: Floats) -> Floats:
    """Where (..., 4) to take the derivative, for a centre (..., 4)."""
    limit = MAX_NDC * abs(center_clip[..., 3:])
    xy = np.clip(center_clip[..., :2], -limit, limit)
    return np.concatenate([xy, center_clip[..., 2:]], axis=-1)
    # endregion clamp_center


# region clamp_center_backward
def clamp_center_backward(center_clip: Floats, d_clamped: Floats) -> Floats:
    """`d_center_clip` (..., 4). A clamped x or y follows w instead."""
    clamped = clamp_center(center_clip)
    d_held = d_clamped * (clamped != center_clip)
    d_center = d_clamped - d_held
    d_center[..., 3] += np.vecdot(d_held, clamped) / center_clip[..., 3]
    return d_center
    # endregion clamp_center_backward


# region reach_sigmas
def reach_sigmas(opacity: Floats) -> Floats:
    """The distance (...) at which alpha falls to MIN_ALPHA; 0 if below."""
    return np.sqrt(2 * np.log(np.maximum(opacity / MIN_ALPHA, 1)))
    # endregion reach_sigmas


# region on_screen
def on_screen(center_px: Floats, box_px: Floats, viewport: Floats) -> Mask:
    """Whether (...) a box of half size `box_px` (..., 2) meets the picture."""
    gap_px = abs(center_px - viewport / 2) - viewport / 2
    return np.asarray((gap_px < box_px).all(axis=-1))
    # endregion on_screen
