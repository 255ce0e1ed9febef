"""Put splats where a file, or the user, says that they belong."""

import math
from dataclasses import replace

import numpy as np

from shared import transform
from shared.arrays import Floats, unit
from shared.formats.capture import Capture
from shared.quaternion import from_matrix, rotation_matrix, splat_axes, turn
from shared.splats import Splats

SWEEPS = 4  # through the three planes; enough for 32-bit floats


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
    """New scales and rotations, since stretched axes are not at right angles.

    This is Jacobi's method for the covariance's eigenvectors. Start from the
    world's three directions, and turn two of them at a time until the splat
    does not lean in their plane. NumPy's `eigh` does the same job, but is
    several times slower for matrices this small.
    """
    axes = splat_axes(splats.rotations, splats.scales).transpose(2, 1, 0)
    # For each direction of the frame, (6, N): how far each of the splat's
    # axes goes that way, and then the direction itself.
    frame = np.zeros((3, 6, len(splats)), np.float32)
    frame[:, :3] = np.tensordot(linear.astype(np.float32), axes, 1)
    frame[:, 3:] = np.eye(3)[..., None]
    for i, j in [(0, 1), (0, 2), (1, 2)] * SWEEPS:
        a, b = frame[i], frame[j]
        lean = 2 * (a[:3] * b[:3]).sum(axis=0)
        angle = np.arctan2(lean, (a[:3] ** 2 - b[:3] ** 2).sum(axis=0)) / 2
        cos, sin = np.cos(angle), np.sin(angle)
        frame[i], frame[j] = cos * a + sin * b, cos * b - sin * a
    scales = np.linalg.norm(frame[:, :3], axis=1).T
    return scales, from_matrix(frame[:, 3:].T)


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
