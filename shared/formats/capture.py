"""What a file holds: its splats, and what else it says about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from shared.arrays import Floats
from shared.camera import Camera
from shared.motion import require_time
from shared.splats import Splats

UP_AXES = {
    "+x": (1.0, 0.0, 0.0),
    "-x": (-1.0, 0.0, 0.0),
    "+y": (0.0, 1.0, 0.0),
    "-y": (0.0, -1.0, 0.0),
    "+z": (0.0, 0.0, 1.0),
    "-z": (0.0, 0.0, -1.0),
}
# Trainers keep the axes of a photograph, in which y counts downwards.
TRAINERS_UP = "-y"
UP_GUESS = (
    "this .spz does not say which way is up, so +y is a guess: "
    "if it is upside down, add --up -y"
)
NAMES_SHOWN = 5
FRAMES_PER_S = 30  # no file says, and most are filmed at this rate
USUAL_FRAMES = 60  # for a clip that does not say how long it is
MAX_FRAMES = 100_000  # nearly an hour


def axis_vector(name: str) -> Floats:
    return np.array(UP_AXES[name])


def nearest_axis(direction: Floats) -> str:
    return max(UP_AXES, key=lambda name: float(direction @ UP_AXES[name]))


def first_few(names: Sequence[str]) -> str:
    """Some names from a file or a folder, for a message."""
    more = ", ..." if len(names) > NAMES_SHOWN else ""
    return ", ".join(map(repr, names[:NAMES_SHOWN])) + more


@dataclass(frozen=True, eq=False)
class Capture:
    splats: Splats
    format: str
    up: Floats = field(default_factory=lambda: axis_vector(TRAINERS_UP))
    cameras: dict[str, Camera] = field(default_factory=dict)
    dropped: int = 0  # rows that were NaN, infinite or all zero
    notes: tuple[str, ...] = ()  # what else the user should know
    frame_count: int = 1  # of the film that it was made from
    # A sequence reads a frame by its number. `splats` is then the first.
    read_frame: Callable[[int], Splats] | None = None

    def __post_init__(self) -> None:
        if self.splats.motion and self.frame_count == 1:
            object.__setattr__(self, "frame_count", USUAL_FRAMES)

    @property
    def moves(self) -> bool:
        return bool(self.splats.motion or self.read_frame)

    def splats_for(self, time: float) -> Splats:
        """What a renderer should hold, in order to draw this moment.

        It is another object only when a sequence reaches another frame.
        """
        require_time(time)
        if not self.read_frame:
            return self.splats
        return self.read_frame(round(time * (self.frame_count - 1)))

    def at(self, time: float) -> "Capture":
        """The still of a moment, from 0 to 1."""
        splats = self.splats_for(time).at(time)
        return replace(self, splats=splats, frame_count=1, read_frame=None)

    def with_notes(self, *notes: str) -> "Capture":
        return replace(self, notes=(*self.notes, *notes))

    def with_up(self, up: Floats) -> "Capture":
        """The same splats, with an up (3,) that is known and no guess."""
        notes = tuple(note for note in self.notes if note != UP_GUESS)
        return replace(self, up=up, notes=notes)
