"""Take splats from where they do nothing to where the error is."""

import numpy as np

from shared.activation import stored_opacity
from shared.arrays import Floats, Indices
from shared.camera import Camera
from shared.fit.parameters import CENTER, LOG_SCALE, LOGIT, to_splats
from shared.fit.plan import FIRST_SHARE, Plan
from shared.quaternion import splat_axes

EVERY = 40  # steps; enough for new splats to find their feet
GROWN = 0.6  # by this share of the fit, the splats reach their full number
SETTLING = 0.8  # after this share, none is split or dropped
FADED = 0.05  # a splat of less opacity is not worth its place
MOST_SPLIT = 0.4  # of the splats, at one time
# Two halves, this many sigmas to each side and this much shorter, have their
# parent's variance. Where they overlap they must be fainter, too.
HALF = 0.5**0.5


def pull(stored: Floats, gradient: Floats, camera: Camera) -> Floats:
    """How hard (N,) one photograph tugs at each splat, across the screen."""
    distance = np.linalg.norm(stored[CENTER] - camera.position, axis=1)
    return np.linalg.norm(gradient[CENTER], axis=1) * distance


def allowance(step: int, plan: Plan) -> int:
    """How many splats to densify to after this step; 0 to leave them."""
    progress = step / plan.steps
    if step % EVERY or progress > SETTLING:
        return 0
    return int(plan.splats * np.interp(progress, (0, GROWN), (FIRST_SHARE, 1)))


def split(stored: Floats) -> Floats:
    """Two halves (2N, 14) of each splat (N, 14), along its longest axis."""
    splats = to_splats(stored)
    longest = np.arange(len(stored)), splats.scales.argmax(axis=1)
    shift = HALF * splat_axes(splats.rotations, splats.scales)[longest]
    half = stored.copy()
    half[LOG_SCALE][longest] += np.log(HALF)
    half[LOGIT] = stored_opacity(1 - (1 - splats.opacities) ** HALF)
    halves = np.concatenate([half, half])
    halves[CENTER] += np.concatenate([shift, -shift])
    return halves


# region densify
def densify(
    stored: Floats, pulls: Floats, count: int
) -> tuple[Floats, Indices]:
    """Up to `count` splats (M, 14), and the row (M,) that each came from."""
    ranked = np.argsort(-pulls, kind="stable")
    alive = ranked[to_splats(stored).opacities[ranked] > FADED]
    if not len(alive):  # black photographs; a file needs some splats
        return stored, np.arange(len(stored))
    room = np.clip(count - len(alive), 0, int(MOST_SPLIT * len(alive)))
    torn, whole = alive[:room], alive[room:]
    densified = np.concatenate([stored[whole], split(stored[torn])])
    return densified, np.concatenate([whole, torn, torn])
    # endregion densify
