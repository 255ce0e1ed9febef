"""Decode a file a block at a time, straight into the final arrays.

A block fits the CPU's cache, and no second copy of the scene ever exists.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from shared.arrays import Floats, Mask
from shared.formats.capture import Capture
from shared.formats.checks import require_count
from shared.motion import Motion
from shared.splats import ARRAYS, Splats, padded_harmonics
from shared.system.errors import WorkshopError
from shared.system.progress import progress_bar

BLOCK = 1 << 13


def usable(splats: Splats) -> Mask:
    """Which splats (N,) hold no NaN or infinity once they are activated.

    That rules all-zero rows out too: a zero quaternion normalises to NaN.
    """
    good = np.ones(len(splats), dtype=bool)
    for array in _arrays_of(splats).values():
        finite = np.isfinite(array)
        if not finite.all():
            good &= finite.reshape(len(splats), -1).all(axis=1)
    return good


def block_slices(count: int) -> Iterator[slice]:
    for start in range(0, count, BLOCK):
        yield slice(start, min(start + BLOCK, count))


def decode_blocks(
    format: str, count: int, decode: Callable[[slice], Splats], **fields: Any
) -> Capture:
    """Gather `decode(rows)` over `count` rows."""
    return gather(format, count, map(decode, block_slices(count)), **fields)


def gather(
    format: str, count: int, blocks: Iterable[Splats], **fields: Any
) -> Capture:
    """Join blocks of `count` splats in all, less the unusable ones.

    `fields` are those of `Splats` that hold for the whole scene.
    """
    require_count(count)
    arrays: dict[str, Any] = {}
    kept = 0
    with progress_bar("Loading", count, "splats") as bar:
        for block in blocks:
            bar.update(len(block))
            if not (good := usable(block)).all():
                block = block[good]
            for name, values in _arrays_of(block).items():
                _store(arrays, name, values, kept, count)
            kept += len(block)
    if not kept:
        raise WorkshopError("no splat is usable: all are NaN, infinite or 0")
    opacities = arrays["opacities"][:kept]  # later rows were never set
    over = np.count_nonzero(opacities > 1)
    opacities.clip(0, 1, out=opacities)
    still = {name: arrays.pop(name)[:kept] for name in ARRAYS}
    moving = {name: array[:kept] for name, array in arrays.items()}
    motion = Motion(**moving) if moving else None
    splats = Splats(**still, **fields, motion=motion)
    notes = (f"{over:,} opacities above 1 were capped",) if over else ()
    return Capture(splats, format, dropped=count - kept, notes=notes)


def _arrays_of(splats: Splats) -> dict[str, Floats]:
    moving = vars(splats.motion) if splats.motion else {}
    return {name: getattr(splats, name) for name in ARRAYS} | moving


def _store(
    arrays: dict[str, Any], name: str, values: Floats, start: int, count: int
) -> None:
    """Copy a block's values in. A file's parts may differ in SH degree."""
    if name not in arrays:
        arrays[name] = np.empty((count, *values.shape[1:]), np.float32)
    if name == "harmonics":
        most = max(arrays[name].shape[1], values.shape[1])
        arrays[name] = padded_harmonics(arrays[name], most)
        values = padded_harmonics(values, most)
    arrays[name][start : start + len(values)] = values
