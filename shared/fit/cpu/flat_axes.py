"""A flat splat's two axes, from an angle and two sizes; and the way back.

The way back is m11's challenge, so it stays out of flat.py, which the site
shows whole.
"""

import numpy as np

from shared.arrays import Floats


def flat_axes(angle: Floats, sigma_px: Floats) -> Floats:
    """The axes, as rows of (..., 2, 2), for radians (...) and sizes (..., 2).

    They are sigma_0 (cos, sin) and sigma_1 (-sin, cos).
    """
    cos, sin = np.cos(angle), np.sin(angle)
    directions = np.stack([cos, sin, -sin, cos], axis=-1)
    return sigma_px[..., None] * directions.reshape(*np.shape(angle), 2, 2)


def flat_axes_backward(
    angle: Floats, sigma_px: Floats, d_axes_px: Floats
) -> tuple[Floats, Floats]:
    """`d_angle` (...) and `d_sigma_px` (..., 2), from `d_axes_px` (..., 2, 2).

    The axes are the rows: sigma_0 (cos, sin) and sigma_1 (-sin, cos).
    """
    cos, sin = np.cos(angle), np.sin(angle)
    along, across = np.stack([cos, sin], -1), np.stack([-sin, cos], -1)
    d_first, d_second = d_axes_px[..., 0, :], d_axes_px[..., 1, :]
    d_angle = sigma_px[..., 0] * np.vecdot(d_first, across)
    d_angle -= sigma_px[..., 1] * np.vecdot(d_second, along)
    d_sigma_px = [np.vecdot(d_first, along), np.vecdot(d_second, across)]
    return d_angle, np.stack(d_sigma_px, axis=-1)
