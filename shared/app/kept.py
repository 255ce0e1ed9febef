"""What a milestone keeps on the GPU from one frame to the next."""

from collections.abc import Callable
from typing import Any

from shared.app.frame import Frame
from shared.gl.gpu import Gpu
from shared.gl.slot import Slot, T

_slots: dict[tuple[Gpu, object], Slot[Any]] = {}


def kept(frame: Frame, make: Callable[..., T], *arguments: object) -> T:
    """`make(gpu, *arguments)`, made anew only when the arguments change."""
    slot = _slots.setdefault((frame.gpu, make), Slot())
    return slot.get(make, frame.gpu, *arguments)
