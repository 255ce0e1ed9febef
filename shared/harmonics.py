"""Spherical harmonics: a colour that changes with the direction of view."""

import numpy as np

from shared.activation import SH_DC
from shared.arrays import Floats, unit


# region view_direction
def view_direction(center: Floats, camera_position: Floats) -> Floats:
    """The unit vector (..., 3) from the camera to a splat (..., 3)."""
    return unit(center - camera_position)
    # endregion view_direction


# region sh_basis
def sh_basis(direction: Floats) -> Floats:
    """The 16 harmonics (..., 16) of a unit vector (..., 3), in file order.

    Each constant makes its function's square sum to 1 over the sphere.
    """
    x, y, z = np.moveaxis(direction, -1, 0)
    xx, yy, zz = x * x, y * y, z * z
    return np.stack([
        np.full_like(x, SH_DC),                   # band 0
        -0.48860251 * y,                          # band 1
         0.48860251 * z,
        -0.48860251 * x,
         1.09254843 * x * y,                      # band 2
        -1.09254843 * y * z,
         0.31539157 * (2 * zz - xx - yy),
        -1.09254843 * x * z,
         0.54627422 * (xx - yy),
        -0.59004359 * y * (3 * xx - yy),          # band 3
         2.89061144 * x * y * z,
        -0.45704580 * y * (4 * zz - xx - yy),
         0.37317633 * z * (2 * zz - 3 * xx - 3 * yy),
        -0.45704580 * x * (4 * zz - xx - yy),
         1.44530572 * z * (xx - yy),
        -0.59004359 * x * (xx - 3 * yy),
    ], axis=-1)  # fmt: skip
    # endregion sh_basis


# region view_color
def view_color(color: Floats, harmonics: Floats, direction: Floats) -> Floats:
    """The colour (..., 3) seen along `direction` (..., 3).

    The base `color` (..., 3) is band 0. `harmonics` (..., K, 3) is the rest.
    """
    basis = sh_basis(direction)[..., 1 : 1 + harmonics.shape[-2]]
    change = basis[..., None, :] @ harmonics  # (1, K) times (K, 3)
    return np.maximum(color + change[..., 0, :], 0)
    # endregion view_color
