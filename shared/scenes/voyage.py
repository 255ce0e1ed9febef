"""The island in motion: its boat sails round it, under a flag and smoke.

The clip is a loop. Like the island, it is built with +y up.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from shared.arrays import Floats
from shared.formats.capture import Capture
from shared.motion import PATH_TERMS, Motion
from shared.quaternion import rotation_matrix, turn
from shared.scenes import island
from shared.scenes.shapes import mix, xyz
from shared.scenes.sunlight import in_sunlight
from shared.slicing import sliced
from shared.splats import Splats, concatenate

FRAME_COUNT = 360
COURSE_RADIUS = 1.3  # between the buoy and the rim
BOAT_COPIES, FLAG_COPIES, FLAG_WAVES = 10, 25, 6
# In a relay, each copy lasts this share of the time from one to the next.
# Any less, and the background shows as they hand over.
DURATION = 0.6


def lit(splats: Splats, gloss: Floats | None = None) -> Splats:
    """In sunlight, but with no harmonics, which keeps the clip small."""
    gloss = np.zeros_like(splats.colors) if gloss is None else gloss
    splats = in_sunlight(splats, gloss)
    return replace(splats, harmonics=splats.harmonics[:, :0])


def relay(pose: Callable[[float], Splats], copies: int) -> Splats:
    """A moving thing, as copies that take over from each other.

    `pose(time)` gives the thing at any time. One cubic cannot follow that for
    long, so each copy follows it near its own moment, and then fades.
    """
    elapsed = np.linspace(-1.2, 1.2, 5) / copies
    powers = np.vander(elapsed, 1 + PATH_TERMS, increasing=True)
    parts = []
    for moment in np.arange(copies) / copies:
        poses = [pose(moment + each) for each in elapsed]
        track = np.stack([each.centers for each in poses], axis=1)
        cubic = np.linalg.pinv(powers) @ track  # the best fit, (N, 4, 3)
        _, before, now, after, _ = (each.rotations for each in poses)
        # A spin is a straight step from `now`. Rescale each quaternion to
        # lie on such a step, which leaves its turn the same and mends its
        # sign, since q and -q are the same turn too.
        before, after = (
            q / np.vecdot(q, now)[:, None] for q in (before, after)
        )
        motion = Motion(
            moments=np.full(len(now), moment),
            durations=np.full(len(now), DURATION / copies),
            paths=cubic[:, 1:],
            spins=(after - before) / (elapsed[3] - elapsed[1]),
        )
        parts.append(
            replace(lit(poses[2]), centers=cubic[:, 0], motion=motion)
        )
    return concatenate(parts)


def heading(time: Floats | float) -> Floats:
    """The boat's angle round the island, in radians."""
    return 2 * np.pi * np.asarray(time)


def sailing_boat() -> Splats:
    boat = concatenate(island.boat(xyz(0, 0, COURSE_RADIUS)))

    def pose(time: float) -> Splats:
        matrix = np.eye(4)
        degrees = float(np.degrees(heading(time)))
        matrix[:3, :3] = rotation_matrix(turn(xyz(0, 1, 0), degrees))
        return boat.transformed(matrix)

    return relay(pose, BOAT_COPIES)


def waving_flag() -> Splats:
    def pose(time: float) -> Splats:
        return island.cloth(
            island.FLAG, 2 * np.pi * FLAG_WAVES * time, (26, 20)
        )

    return relay(pose, FLAG_COPIES)


def drifting(velocities: Floats, sizes: Floats, rng: Generator) -> Floats:
    """Covariances (N, 4, 4), each the sum of four axes' outer products."""
    count = len(sizes)
    axes = np.zeros((count, 4, 4))
    axes[:, :3, :3] = sizes[:, None] * np.eye(3)
    # The fourth axis runs along t, and leans the way that the splat goes.
    leaning = np.column_stack([velocities, np.ones(count)])
    axes[:, 3] = leaning * rng.uniform(0.012, 0.025, (count, 1))
    return axes.mT @ axes


def smoke(rng: Generator, count: int = 2000) -> Splats:
    age = rng.random(count) ** 1.5  # from 0 at the chimney to 1 at the top
    spread = rng.normal(0, 1, (count, 3)) * (0.004 + 0.045 * age[:, None])
    plume = xyz(0.42 * age**2, 0.04 + 0.66 * age, 0.04 * np.sin(5 * age))
    places = island.CHIMNEY_TOP + plume + spread
    velocities = xyz(3.6 * age, 0.9 + 2 * age**0.5, 0) + 6 * spread
    sizes = (0.008 + 0.03 * age[:, None]) * rng.uniform(0.6, 1.3, (count, 3))
    return sliced(
        np.column_stack([places, rng.random(count)]),
        drifting(velocities, sizes, rng),
        opacities=0.5 * (1 - age) ** 1.5 + 0.04,
        colors=mix((0.62, 0.62, 0.66), (1, 1, 1), age + 12 * spread[:, 1]),
    )


def wake(rng: Generator, count: int = 2000) -> Splats:
    moments, age = rng.random((2, count))
    side = rng.choice([-1, 1], count) * rng.uniform(0.6, 1, count)
    angle = heading(moments) - 0.36 - 0.45 * age
    outwards = xyz(np.sin(angle), 0, np.cos(angle))
    radius = COURSE_RADIUS + side * (0.04 + 0.07 * age)
    places = radius[:, None] * outwards + xyz(0, 0.014, 0)
    sizes = np.tile((0.009, 0.002, 0.009), (count, 1))
    return sliced(
        np.column_stack([places, moments]),
        drifting(0.8 * side[:, None] * outwards, sizes, rng),
        opacities=0.9 * (1 - age) + 0.1,
        colors=np.ones((count, 3)),
    )


def looped(splats: Splats) -> Splats:
    """What is seen past one end of the clip comes in at the other."""
    assert splats.motion
    parts = []
    for shift in (0, -1, 1):
        motion = replace(splats.motion, moments=splats.motion.moments + shift)
        seen = abs(motion.moments - 0.5) < 0.5 + motion.reach()
        parts.append(replace(splats, motion=motion)[seen])
    return concatenate(parts)


def voyage() -> Capture:
    """The scene as a trainer would leave it, with -y up."""
    rng = np.random.default_rng(island.SEED)
    still = concatenate([*island.scenery(rng), island.rim_of_the_sea()])
    moving = [sailing_boat(), waving_flag(), smoke(rng), wake(rng)]
    parts = [lit(still, island.gloss(still.centers)), *map(looped, moving)]
    splats = island.upside_down(concatenate(parts))
    return Capture(splats, "built in", frame_count=FRAME_COUNT)
