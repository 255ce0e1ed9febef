"""Put splats where a file, or the user, says that they belong."""

import math
from dataclasses import replace

import numpy as np

from shared import transform
from shared.arrays import Floats, unit
from shared.formats.capture import Capture
from shared.quaternion import from_matrix, rotation_matrix, splat_axes, turn
from shared.splats import Splats


def placed(splats: Splats, linear: Floats, shift: Floats) -> Splats:
    """Map splats by any matrix (3, 3), and shift them (3,).

    A file may also stretch and mirror, which `Splats.transformed` refuses.
    """
    if (linear == np.eye(3)).all() and not shift.any():
        return splats
    left, stretches, right = np.linalg.svd(linear)
    rigid = left @ right  # a turn, perhaps with a mirror
    if np.ptp(stretches) <= transform.TOLERANCE * stretches[0]:
        scales = splats.scales * stretches.mean()
        # A quaternion cannot mirror. But negating a mirror's whole matrix
        # makes it a turn, and an ellipsoid looks the same either way.
        proper = rigid * np.sign(np.linalg.det(rigid))
        rotations = transform.turned_rotations(splats.rotations, proper)
    else:
        scales, rotations = _stretched(splats, linear)
    return replace(
        splats,
        centers=splats.centers @ linear.T + shift,
        scales=scales,
        rotations=rotations,
        harmonics=transform.turned_harmonics(splats.harmonics, rigid),
    )


def _stretched(splats: Splats, linear: Floats) -> tuple[Floats, Floats]:
    """New scales and rotations, from the new covariances' eigenvectors."""
    axes = splat_axes(splats.rotations, splats.scales) @ linear.T
    covariance = axes.mT @ axes
    # One NaN would stop `eigh` for all. Such a splat is dropped later.
    unusable = ~np.isfinite(covariance).all(axis=(1, 2))
    covariance[unusable] = 0
    variances, turns = np.linalg.eigh(covariance)
    variances[unusable] = np.nan
    turns[..., 2] = np.cross(turns[..., 0], turns[..., 1])  # never a mirror
    return np.sqrt(np.maximum(variances, 0)), from_matrix(turns)


def turned_up(capture: Capture, up: Floats) -> Capture:
    """Turn the splats the shortest way, so that `up` (3,) is up.

    The cameras turn with them.
    """
    before = unit(capture.up)
    axis = np.cross(before, up)
    degrees = math.degrees(math.atan2(np.linalg.norm(axis), before @ up))
    if np.linalg.norm(axis) < 1e-9:  # no turn, or half of one about any axis
        axis = np.eye(3)[2 if abs(up[0]) > 0.5 else 0]
    matrix = np.eye(4)
    matrix[:3, :3] = rotation_matrix(turn(axis, degrees)).round(15)
    splats = capture.splats.transformed(matrix)
    cameras = {
        name: replace(
            camera,
            position=matrix[:3, :3] @ camera.position,
            rotation=matrix[:3, :3] @ camera.rotation,
        )
        for name, camera in capture.cameras.items()
    }
    return replace(capture, splats=splats, cameras=cameras).with_up(up)
