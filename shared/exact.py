"""A splat's true picture, with no derivative: one ray for each pixel."""

import numpy as np

from shared.arrays import Floats


# region ray_distance_sq
def ray_distance_sq(offset: Floats, ray: Floats, axes: Floats) -> Floats:
    """How near a ray passes to a splat's centre (...), in sigmas squared.

    `offset` (..., 3) leads from the centre to the camera, `ray` (..., 3) from
    the camera through a pixel, and the rows of `axes` (..., 3, 3) are the
    splat's. Measured in those axes, the splat is a round unit Gaussian.
    """
    to_sigmas = axes / (axes * axes).sum(axis=-1, keepdims=True)
    origin = (to_sigmas * offset[..., None, :]).sum(axis=-1)
    along = (to_sigmas * ray[..., None, :]).sum(axis=-1)
    miss = np.cross(origin, along)
    return (miss * miss).sum(axis=-1) / (along * along).sum(axis=-1)
    # endregion ray_distance_sq
