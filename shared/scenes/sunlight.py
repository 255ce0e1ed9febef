"""Light baked into colours, as a photograph would have done."""

from dataclasses import replace

import numpy as np

from shared.activation import SH_DC
from shared.arrays import Floats, unit
from shared.harmonics import sh_basis
from shared.quaternion import rotation_matrix
from shared.scenes.orbit import level_rotation
from shared.splats import Splats

SUN = unit(np.array([-0.45, 0.72, 0.53]))
SUN_COLOR = np.array([0.68, 0.6, 0.46])
SKY_COLOR = np.array([0.46, 0.5, 0.6])
SHADOW_CELL = 0.022  # a little over the spacing of the splats
SHADOW_BIAS = 0.07  # so that a slope does not shade itself
# A weight for each band of a highlight. Without fading the high bands, it
# would have bright and dark rings around it.
LOBE = np.repeat([1.6, 1.5, 1.25, 0.9], [1, 3, 5, 7])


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


def in_sunlight(splats: Splats, gloss: Floats) -> Splats:
    """Shade the splats, and give each a highlight of colour `gloss` (N, 3)."""
    normals = rotation_matrix(splats.rotations)[:, :, 2]
    facing = (normals @ SUN)[:, None]
    sunlit = sunlit_share(splats.centers)[:, None]
    shaded = splats.colors * (SKY_COLOR + np.abs(facing) * sunlit * SUN_COLOR)
    # A mirror shows the sun to a camera that looks along this direction.
    brightest = SUN - 2 * facing * normals
    # The harmonics of a direction, summed, make a lobe that peaks there.
    lobe = (sh_basis(brightest) * LOBE).astype(np.float32)
    shine = lobe[:, :, None] * (gloss * sunlit).astype(np.float32)[:, None]
    colors = shaded + SH_DC * shine[:, 0]
    return replace(splats, colors=colors, harmonics=shine[:, 1:])
