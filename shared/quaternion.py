"""Rotations as unit quaternions, in the order w, x, y, z."""

import numpy as np

from shared.arrays import Floats, unit


def turn(axis: Floats, degrees: float) -> Floats:
    """The quaternion (4,) of a right-handed turn about `axis` (3,)."""
    half = np.radians(degrees) / 2
    return np.array([np.cos(half), *(np.sin(half) * unit(axis))])


# region rotation_matrix
def rotation_matrix(rotation: Floats) -> Floats:
    """The matrix (..., 3, 3) of a unit quaternion (..., 4)."""
    w, x, y, z = np.moveaxis(rotation, -1, 0)
    rows = np.array([
        [0.5 - y*y - z*z, x*y - w*z,       x*z + w*y],
        [x*y + w*z,       0.5 - x*x - z*z, y*z - w*x],
        [x*z - w*y,       y*z + w*x,       0.5 - x*x - y*y],
    ])  # fmt: skip
    return 2 * np.moveaxis(rows, (0, 1), (-2, -1))
    # endregion rotation_matrix


# region rotation_matrix_backward
def rotation_matrix_backward(rotation: Floats, d_matrix: Floats) -> Floats:
    """`d_rotation` (..., 4), from `d_matrix` (..., 3, 3)."""
    w, x, y, z = np.moveaxis(rotation, -1, 0)
    rows = np.moveaxis(d_matrix, (-2, -1), (0, 1))
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = rows
    return 2 * np.stack([
        x*(zy - yz) + y*(xz - zx) + z*(yx - xy),
        w*(zy - yz) + y*(xy + yx) + z*(xz + zx) - 2*x*(yy + zz),
        w*(xz - zx) + x*(xy + yx) + z*(yz + zy) - 2*y*(xx + zz),
        w*(yx - xy) + x*(xz + zx) + y*(yz + zy) - 2*z*(xx + yy),
    ], axis=-1)  # fmt: skip
    # endregion rotation_matrix_backward


# region splat_axes
def splat_axes(rotation: Floats, scale: Floats) -> Floats:
    """A splat's three 1-sigma axes in the world, as rows of (..., 3, 3).

    They are the columns of R S, for a quaternion (..., 4) and scales (..., 3).
    """
    columns = rotation_matrix(rotation) * scale[..., None, :]
    return np.swapaxes(columns, -1, -2)
    # endregion splat_axes


# region splat_axes_backward
def splat_axes_backward(
    rotation: Floats, scale: Floats, d_axes: Floats
) -> tuple[Floats, Floats]:
    """`d_rotation` (..., 4) and `d_scale` (..., 3)."""
    d_columns = np.swapaxes(d_axes, -1, -2)
    d_scale = (d_columns * rotation_matrix(rotation)).sum(axis=-2)
    d_matrix = d_columns * scale[..., None, :]
    return rotation_matrix_backward(rotation, d_matrix), d_scale
    # endregion splat_axes_backward


def from_matrix(matrix: Floats) -> Floats:
    """The unit quaternions (N, 4) of rotation matrices (N, 3, 3)."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(matrix, 0, -1)
    # Row i is 4 q[i] times q. The row of the largest q[i] is the exact one.
    rows = np.array([
        [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
        [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
        [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
        [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
    ])  # fmt: skip
    largest = np.diagonal(rows).argmax(axis=-1)
    return unit(rows[largest, :, np.arange(len(matrix))])
