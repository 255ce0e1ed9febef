"""Two small scenes that show where splatting's approximations end."""

from dataclasses import replace

import numpy as np

from shared.camera import Camera
from shared.quaternion import from_matrix, rotation_matrix, turn
from shared.scenes.toy import BLUE, ORANGE
from shared.splats import Splats

# Both are in view space, about 1 in front of the camera. Farthest first.
SKEW = turn(np.array([0.6, 1.0, 0.0]), 28)
# One shape at two sizes: the approximation holds for the small one.
NEAR_AND_LONG = Splats(
    centers=np.array([(0.1, 0.28, -1.0), (-0.02, -0.04, -1.0)]),
    scales=np.array([(0.008, 0.008, 0.04), (0.045, 0.045, 0.225)]),
    rotations=np.array([SKEW, SKEW]),
    opacities=np.array([0.99, 0.99]),
    colors=np.array([BLUE, ORANGE]),
)
# Side by side at the same depth, so the slightest turn decides their order.
CROSSING = Splats(
    centers=np.array([(-0.03, 0.0, -1.0), (0.03, 0.0, -1.0)]),
    scales=np.array([(0.16, 0.05, 0.01)] * 2),
    rotations=np.array([turn(np.array([0, 0, 1.0]), a) for a in (55, -55)]),
    opacities=np.array([0.99, 0.99]),
    colors=np.array([BLUE, ORANGE]),
)


def in_front_of(splats: Splats, camera: Camera, distance: float) -> Splats:
    """Move a scene from view space into the world, `distance` times larger."""
    turned = camera.rotation @ rotation_matrix(splats.rotations)
    offsets = distance * splats.centers @ camera.rotation.T
    return replace(
        splats,
        centers=camera.position + offsets,
        scales=distance * splats.scales,
        rotations=from_matrix(turned),
    )
