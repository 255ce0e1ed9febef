"""What a file holds: its splats, and what else it says about them."""

from dataclasses import dataclass, field, replace

import numpy as np

from shared.arrays import Floats
from shared.camera import Camera
from shared.errors import WorkshopError
from shared.splats import ARRAYS, Splats

UP_AXES = {
    "+x": (1.0, 0.0, 0.0),
    "-x": (-1.0, 0.0, 0.0),
    "+y": (0.0, 1.0, 0.0),
    "-y": (0.0, -1.0, 0.0),
    "+z": (0.0, 0.0, 1.0),
    "-z": (0.0, 0.0, -1.0),
}
# Trainers keep the axes of a photograph, whose rows count downwards.
TRAINERS_UP = "-y"


@dataclass(frozen=True, eq=False)
class Capture:
    splats: Splats
    format: str
    up: Floats = field(default_factory=lambda: np.array(UP_AXES[TRAINERS_UP]))
    cameras: dict[str, Camera] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # what the user should know about the file

    def seen_by(self, cameras: dict[str, Camera], up: Floats) -> "Capture":
        return replace(self, cameras=cameras, up=up)


def without_unusable(capture: Capture) -> Capture:
    """Drop splats that hold a NaN or an infinity once they are activated.

    That takes all-zero rows too, since a zero quaternion normalises to NaN.
    """
    splats = capture.splats
    usable = np.ones(len(splats), dtype=bool)
    for name in ARRAYS:
        array = getattr(splats, name)
        if not np.isfinite(array.sum()):  # quick, and rarely true
            usable &= np.isfinite(array).reshape(len(splats), -1).all(axis=1)
    if not len(splats):
        raise WorkshopError("it holds no splats")
    if not usable.any():
        raise WorkshopError("no splat is usable: all are NaN, infinite or 0")
    if usable.all():
        return capture
    note = f"dropped {(~usable).sum():,} splats that are NaN, infinite or 0"
    return replace(
        capture, splats=splats[usable], notes=(*capture.notes, note)
    )
