"""The parts of `Splats.transformed`, which moves splats as one body."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from shared.arrays import Floats, unit
from shared.harmonics import sh_basis
from shared.quaternion import from_matrix

# A rotation printed to four decimals is still this close to orthonormal.
TOLERANCE = 1e-3
SAMPLE_COUNT = 1000  # plenty for a median
# Rounding does not show while its step is below this share of a splat's size.
UNSEEN_STEP = 0.01
# Within this many times its own size of the origin, a scene is left in place:
# a nearer origin would gain it less than 4 bits.
WORTH_MOVING = 16


def split_matrix(matrix: ArrayLike) -> tuple[Floats, float, Floats]:
    """The turn (3, 3), the scale and the shift (3,) of a matrix (4, 4)."""
    values = np.array(matrix, dtype=float)
    if values.shape != (4, 4) or not np.isfinite(values).all():
        raise ValueError("the matrix must be 4x4 finite numbers")
    if np.abs(values[3] - (0, 0, 0, 1)).max() > 1e-9:
        raise ValueError("the matrix's last row must be 0, 0, 0, 1")
    left, stretches, right = np.linalg.svd(values[:3, :3])
    if stretches[2] <= (1 - TOLERANCE) * stretches[0]:
        raise ValueError("the matrix must scale all directions alike")
    if np.linalg.det(left @ right) < 0:
        raise ValueError("the matrix must not mirror")
    return left @ right, float(stretches.mean()), values[:3, 3]


def turned_rotations(rotations: Floats, turn: Floats) -> Floats:
    """Quaternions (N, 4) that turn as before, and then by `turn` (3, 3)."""
    w, x, y, z = from_matrix(turn[None])[0]
    product = np.array([  # the quaternion product, with `turn` on the left
        [w, -x, -y, -z],
        [x,  w, -z,  y],
        [y,  z,  w, -x],
        [z, -y,  x,  w],
    ], rotations.dtype)  # fmt: skip
    return rotations @ product.T


def turned_harmonics(harmonics: Floats, turn: Floats) -> Floats:
    """Coefficients (N, K, 3) whose colours follow `turn` (3, 3)."""
    count = harmonics.shape[1]
    if not count:
        return harmonics
    mix = _harmonics_mix(tuple(turn.flat), count).astype(harmonics.dtype)
    return (harmonics.reshape(-1, 3 * count) @ mix).reshape(-1, count, 3)


@lru_cache(maxsize=1)  # a file is turned a block at a time
def _harmonics_mix(turn: tuple[float, ...], count: int) -> Floats:
    """The matrix (3 K, 3 K) that takes a splat's coefficients to its new ones.

    The new colour along any direction must be the old colour along that
    direction turned back. That is linear in the coefficients, so writing it
    down for some directions gives equations that fix the matrix.
    """
    directions = unit(np.random.default_rng(0).standard_normal((64, 3)))
    turned_back = directions @ np.reshape(turn, (3, 3))
    now, before = (
        sh_basis(d)[:, 1 : 1 + count] for d in (directions, turned_back)
    )
    mix = np.linalg.lstsq(now, before)[0].round(7)
    return np.kron(mix.T, np.eye(3))  # the same for red, green and blue


def sampled(array: Floats) -> Floats:
    """Enough rows for a median, from all over the array."""
    return array[:: 1 + len(array) // SAMPLE_COUNT]


def choose_origin(positions: Floats, scales: Floats) -> Floats:
    """What to subtract (3,) from `positions` (N, 3) before they are rounded.

    It is 0, unless 32-bit floats would move splats of these `scales` (N, 3)
    visibly, and a nearer origin cures that.
    """
    good = np.isfinite(positions + scales).all(axis=1)
    if not good.any():
        return np.zeros(3)
    middle = np.median(positions[good], axis=0)
    distance = np.abs(middle).max()
    spread = np.median(np.abs(positions[good] - middle).max(axis=1))
    size = np.median(scales[good].max(axis=1))
    step = distance * np.finfo(np.float32).eps  # from one float to the next
    if step <= UNSEEN_STEP * size or distance <= WORTH_MOVING * spread:
        return np.zeros(3)
    # A round number, within the scene's own size of its middle.
    grain = 10 ** np.floor(np.log10(max(spread, size) or 1))
    return np.round(middle / grain) * grain
