"""Small encodings that several formats share."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shared.activation import activate_rotation
from shared.arrays import Floats, Indices
from shared.covariance import BLUR_VARIANCE
from shared.splats import HARMONIC_COUNTS, Splats

DEGREE_4_COUNT = 24
DEGREE_4_NOTE = "SH degree 4 was cut to degree 3"
DISCS_NOTE = "these are flat 2DGS discs, so the picture is approximate"
# Our own hint, for a PLY's comments and a .spz's gzip header.
BLUR_HINT = re.compile(r"blur_variance=([0-9]{1,3}(\.[0-9]+)?)")
XYZW = [3, 0, 1, 2]  # where w, x, y and z are, in files that put w last
# For each component that a quaternion may omit, the three that it keeps.
OTHERS = np.array([(1, 2, 3), (0, 2, 3), (0, 1, 3), (0, 1, 2)])


def blur_hint(splats: Splats) -> list[str]:
    """The word that records their blur, unless it is the usual one."""
    if splats.blur_variance == BLUR_VARIANCE:
        return []
    digits = np.format_float_positional(splats.blur_variance, trim="-")
    return [f"blur_variance={digits}"]


def hinted_blur(hints: Iterable[str], usual: float = BLUR_VARIANCE) -> float:
    for hint in hints:
        if match := BLUR_HINT.fullmatch(hint):
            return float(match[1]) or usual  # 0 is no blur that we can draw
    return usual


def bit_fields(words: NDArray[Any], *widths: int) -> Indices:
    """Cut 32-bit words (N,) into fields (N, len(widths)), from the top."""
    bits = np.array(widths, np.uint32)[:, None]
    shifts = 32 - bits.cumsum(axis=0, dtype=np.uint32)
    return ((words >> shifts) & ((1 << bits) - 1)).T


def lerp(low: Any, high: Any, share: Floats) -> Floats:
    return low + (high - low) * share


def unit_rotations(quaternions: Floats) -> Floats:
    """Normalise (N, 4). One too short or too long for that becomes NaN."""
    rotations = activate_rotation(quaternions)
    rotations[np.einsum("ni,ni->n", rotations, rotations) == 0] = np.nan
    return rotations


def with_largest(others: Floats, omitted: Indices) -> Floats:
    """Unit quaternions (N, 4) from their smallest three components (N, 3).

    The largest is left out, since it is positive and the length is 1.
    """
    rest = 1 - np.einsum("ni,ni->n", others, others)
    rotation = np.repeat(np.sqrt(np.maximum(rest, 0))[:, None], 4, axis=1)
    np.put_along_axis(rotation, OTHERS[omitted], others, axis=1)
    return activate_rotation(rotation)


def without_largest(rotation: Floats) -> tuple[Floats, Indices]:
    """Undo `with_largest`. q and -q are the same turn."""
    omitted = np.abs(rotation).argmax(axis=1)
    sign = np.sign(np.take_along_axis(rotation, omitted[:, None], axis=1))
    return sign * np.take_along_axis(rotation, OTHERS[omitted], 1), omitted


def up_to_degree_3(harmonics: NDArray[Any]) -> NDArray[Any]:
    return harmonics[:, : HARMONIC_COUNTS[-1]]


def clipped_bytes(values: Floats) -> tuple[NDArray[np.uint8], int]:
    """Round to bytes, and count the splats with a value that did not fit."""
    count = 0
    # A value within a step of the range loses no more than rounding does.
    if values.size and (values.min() < -1 or values.max() > 256):
        outside = (values < -1) | (values > 256)
        count = int(outside.reshape(len(values), -1).any(axis=1).sum())
    return np.rint(values.clip(0, 255)).astype(np.uint8), count
