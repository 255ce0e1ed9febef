"""Light baked into colours, as a photograph would have done."""

from dataclasses import replace

import numpy as np

from shared.arrays import Floats, unit
from shared.orbit import level_rotation
from shared.quaternion import rotation_matrix
from shared.splats import Splats

SUN = unit(np.array([-0.45, 0.72, 0.53]))
SUN_COLOR = np.array([0.68, 0.6, 0.46])
SKY_COLOR = np.array([0.46, 0.5, 0.6])
SHADOW_CELL = 0.022  # a little over the spacing of the splats
SHADOW_BIAS = 0.07  # so that a slope does not shade itself


def sunlit_share(centers: Floats) -> Floats:
    """How much of the sun (N,) reaches each point: a shadow map."""
    across, height, along = (centers @ level_rotation(SUN)).T
    x, y = (
        ((side - side.min()) / SHADOW_CELL).astype(int) + 1
        for side in (across, along)
    )
    highest = np.full((x.max() + 2, y.max() + 2), -np.inf)
    np.maximum.at(highest, (x, y), height)
    nearby = [highest[x + i, y + j] for i in (-1, 0, 1) for j in (-1, 0, 1)]
    return np.mean(height + SHADOW_BIAS > np.array(nearby), axis=0)


def in_sunlight(splats: Splats) -> Splats:
    normals = rotation_matrix(splats.rotations)[:, :, 2]
    sun = np.abs(normals @ SUN) * sunlit_share(splats.centers)
    light = SKY_COLOR + sun[:, None] * SUN_COLOR
    return replace(splats, colors=splats.colors * light)
