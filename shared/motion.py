"""Splats in time: each moves, turns and fades about a moment of its own.

Time runs from 0 to 1 across a clip. `elapsed` is the time less a splat's own
moment, so it is negative before that moment.
"""

from dataclasses import dataclass, field

import numpy as np

from shared.activation import activate_rotation
from shared.arrays import Floats, Indices, Mask
from shared.blending import gaussian
from shared.extent import reach_sigmas

# Durations are kept between these, so that a shader can divide by them. A
# splat that lasts FOREVER does not fade at all in 32-bit floats.
INSTANT, FOREVER = 1e-9, 1e6
PATH_TERMS = 3  # a path is at most a cubic


# region center_at
def center_at(center: Floats, path: Floats, elapsed: Floats) -> Floats:
    """Where a centre (..., 3) has got to.

    The rows of `path` (..., K, 3) multiply elapsed, its square and its cube.
    """
    power = elapsed = elapsed[..., None]
    for term in np.moveaxis(path, -2, 0):
        center, power = center + term * power, power * elapsed
    return center
    # endregion center_at


# region rotation_at
def rotation_at(rotation: Floats, spin: Floats, elapsed: Floats) -> Floats:
    """The unit quaternion (..., 4), after a straight step along `spin`."""
    return activate_rotation(rotation + spin * elapsed[..., None])
    # endregion rotation_at


# region opacity_at
def opacity_at(opacity: Floats, duration: Floats, elapsed: Floats) -> Floats:
    """What is left (...) of an opacity. `duration` is one sigma of time."""
    sigmas = elapsed / duration
    return opacity * gaussian(sigmas * sigmas)
    # endregion opacity_at


@dataclass(frozen=True, eq=False)
class Motion:
    """How N splats change. Their other arrays hold at their own moments."""

    moments: Floats  # (N,), when each is at its strongest
    durations: Floats  # (N,), one sigma of its fading; may be infinite
    paths: Floats  # (N, K, 3): its velocity, and up to two terms that bend
    # (N, 4), what its quaternion gains in a unit of time
    spins: Floats = field(default_factory=lambda: np.empty((0, 4)))

    def __post_init__(self) -> None:
        count = len(self.moments)
        if np.shape(self.spins) == (0, 4):
            object.__setattr__(self, "spins", np.zeros((count, 4), "f4"))
        shapes: dict[str, list[tuple[int, ...]]] = {
            "moments": [(count,)],
            "durations": [(count,)],
            "paths": [(count, k + 1, 3) for k in range(PATH_TERMS)],
            "spins": [(count, 4)],
        }
        for name, allowed in shapes.items():
            array = np.ascontiguousarray(getattr(self, name), np.float32)
            if array.shape not in allowed:
                raise ValueError(f"{name} must have a shape among {allowed}")
            object.__setattr__(self, name, array)
        if (self.durations < 0).any():
            raise ValueError("durations must not be negative")
        durations = self.durations.clip(INSTANT, FOREVER)
        object.__setattr__(self, "durations", durations)

    def __getitem__(self, which: Indices | Mask | slice) -> "Motion":
        return Motion(*(array[which] for array in vars(self).values()))

    @property
    def curved(self) -> bool:
        """Whether it takes more than a sliced 4D Gaussian's five numbers."""
        return bool(self.paths[:, 1:].any() or self.spins.any())

    @property
    def cubics(self) -> Floats:
        """The paths with all three terms, (N, 3, 3)."""
        missing = PATH_TERMS - self.paths.shape[1]
        return np.pad(self.paths, ((0, 0), (0, missing), (0, 0)))

    def reach(self) -> Floats:
        """How long (N,) from its moment even an opaque splat can be seen."""
        return self.durations * np.float32(reach_sigmas(np.array(1.0)))


def standing_still(count: int) -> Motion:
    """For splats that neither move nor fade, among others that do."""
    zeros = np.zeros(count)
    return Motion(zeros, zeros + FOREVER, np.zeros((count, 1, 3)))


def join(parts: list[Motion]) -> Motion:
    terms = max(part.paths.shape[1] for part in parts)
    return Motion(
        np.concatenate([part.moments for part in parts]),
        np.concatenate([part.durations for part in parts]),
        np.concatenate([part.cubics[:, :terms] for part in parts]),
        np.concatenate([part.spins for part in parts]),
    )


def require_time(time: float) -> None:
    if not 0 <= time <= 1:
        raise ValueError("time must be 0 to 1")
