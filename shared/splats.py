"""A set of splats, ready to draw."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from shared import motion as moving
from shared import transform
from shared.arrays import Floats, Indices, Mask, floats
from shared.covariance import BLUR_VARIANCE
from shared.motion import Motion

# How many SH coefficients follow the base colour, for degrees 0 to 3.
HARMONIC_COUNTS = (0, 3, 8, 15)
# Each array of `Splats`, and the shape of one splat's entry in it.
ENTRY_SHAPES = {
    "centers": (3,),
    "scales": (3,),
    "rotations": (4,),
    "opacities": (),
    "colors": (3,),
}
UNIT_TOLERANCE = 1e-5  # a quaternion this near length 1 is left as it is
ARRAYS = (*ENTRY_SHAPES, "harmonics")


@dataclass(frozen=True, eq=False)
class Splats:
    """Activated values, as float32, in the coordinates of their file."""

    centers: Floats  # (N, 3)
    scales: Floats  # (N, 3), one sigma along each of the splat's own axes
    rotations: Floats  # (N, 4), unit quaternions, wxyz
    opacities: Floats  # (N,), 0..1
    colors: Floats  # (N, 3), the base colour; it may leave 0..1
    # (N, K, 3), how colour changes with direction; K is 0, 3, 8 or 15
    harmonics: Floats = field(default_factory=lambda: np.empty((0, 0, 3)))
    antialiased: bool = False  # whether they were trained in that mode
    blur_variance: float = BLUR_VARIANCE  # what their trainer added, in px²
    # (3,), in 64 bits: a splat is at origin + center. It is 0, but for a scene
    # so far away that 32-bit positions would lose its detail.
    origin: Floats = field(default_factory=lambda: np.zeros(3))
    motion: Motion | None = None  # how they change with time, if they do

    def __post_init__(self) -> None:
        for name in ARRAYS:
            array = np.ascontiguousarray(getattr(self, name), np.float32)
            object.__setattr__(self, name, array)
        count = len(self)
        if self.harmonics.shape == (0, 0, 3):
            none = self.harmonics.reshape(count, 0, 3)
            object.__setattr__(self, "harmonics", none)
        for name, entry in ENTRY_SHAPES.items():
            if getattr(self, name).shape != (count, *entry):
                raise ValueError(f"{name} must have shape {(count, *entry)}")
        shapes = [(count, k, 3) for k in HARMONIC_COUNTS]
        if self.harmonics.shape not in shapes:
            raise ValueError(f"harmonics must have a shape among {shapes}")
        if not self.blur_variance > 0:
            raise ValueError("blur_variance must be above 0")
        object.__setattr__(self, "origin", floats(self.origin, "origin", 3))
        if self.motion and len(self.motion.moments) != count:
            raise ValueError(f"motion must be that of {count} splats")
        self._normalize_rotations()

    def _normalize_rotations(self) -> None:
        length_sq = np.einsum("ij,ij->i", self.rotations, self.rotations)
        if not (abs(length_sq - 1) > UNIT_TOLERANCE).any():
            return
        length = np.linalg.norm(self.rotations.astype(float), axis=1)[:, None]
        if not length.all():
            raise ValueError("a quaternion of four zeros is no rotation")
        rotations = (self.rotations / length).astype(np.float32)
        object.__setattr__(self, "rotations", rotations)
        if self.motion:  # so that they turn as fast as before
            motion = replace(self.motion, spins=self.motion.spins / length)
            object.__setattr__(self, "motion", motion)

    def __len__(self) -> int:
        return len(self.centers)

    def __getitem__(self, which: Indices | Mask | slice) -> "Splats":
        """Some of the splats, or all of them in another order."""

        def pick(array: Floats) -> Floats:
            if isinstance(which, np.ndarray) and which.dtype.kind == "i":
                return array.take(which, axis=0)  # the same, 3 times as fast
            return array[which]

        picked: dict[str, Any] = {n: pick(getattr(self, n)) for n in ARRAYS}
        motion = self.motion[which] if self.motion else None
        return replace(self, **picked, motion=motion)

    def at(self, time: float) -> "Splats":
        """The still of a moment, from 0 to 1. Faded splats stay in it."""
        moving.require_time(time)
        if not (motion := self.motion):
            return self
        elapsed = np.float32(time) - motion.moments
        with np.errstate(all="ignore"):  # what overflows has long faded
            return replace(
                self,
                centers=moving.center_at(self.centers, motion.paths, elapsed),
                rotations=moving.rotation_at(
                    self.rotations, motion.spins, elapsed
                ),
                opacities=moving.opacity_at(
                    self.opacities, motion.durations, elapsed
                ),
                motion=None,
            )

    def transformed(self, matrix: ArrayLike) -> "Splats":
        """Moved by a (4, 4) rotation, uniform scale and shift."""
        turn, scale, shift = transform.split_matrix(matrix)
        linear, motion = scale * turn, self.motion
        centers, scales = self.centers @ linear.T, self.scales * scale
        shift = shift + linear @ self.origin
        origin = transform.choose_origin(
            shift + transform.sampled(centers), transform.sampled(scales)
        )
        if motion:  # a path is a difference of positions, so it has no shift
            spins = transform.turned_rotations(motion.spins, turn)
            paths = motion.paths @ linear.T
            motion = replace(motion, paths=paths, spins=spins)
        return replace(
            self,
            centers=centers + (shift - origin),
            scales=scales,
            rotations=transform.turned_rotations(self.rotations, turn),
            harmonics=transform.turned_harmonics(self.harmonics, turn),
            origin=origin,
            motion=motion,
        )

    @property
    def degree(self) -> int:
        """The highest band of spherical harmonics, 0 to 3."""
        return HARMONIC_COUNTS.index(self.harmonics.shape[1])


def padded_harmonics(harmonics: Floats, count: int) -> Floats:
    """(N, K, 3) as (N, count, 3), with zeros for the bands that it lacks."""
    if extra := count - harmonics.shape[1]:
        return np.pad(harmonics, ((0, 0), (0, extra), (0, 0)))
    return harmonics


def concatenate(parts: list[Splats]) -> Splats:
    """Several sets of splats as one, of the highest degree among them."""
    count = max(part.harmonics.shape[1] for part in parts)

    def like_the_first(part: Splats) -> Splats:
        harmonics = padded_harmonics(part.harmonics, count)
        centers = part.centers + (part.origin - parts[0].origin)
        return replace(part, centers=centers, harmonics=harmonics)

    parts = [like_the_first(part) for part in parts]
    joined: dict[str, Any] = {
        name: np.concatenate([getattr(part, name) for part in parts])
        for name in ARRAYS
    }
    if any(part.motion for part in parts):
        joined["motion"] = moving.join(
            [part.motion or moving.standing_still(len(part)) for part in parts]
        )
    return replace(parts[0], **joined)
