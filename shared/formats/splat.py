"""The .splat format: 32 bytes a splat, and no header."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from shared.activation import activate_rotation
from shared.formats.blocks import block_slices, decode_blocks
from shared.formats.capture import Capture
from shared.formats.packing import blur_hint, clipped_bytes
from shared.splats import Splats
from shared.system.errors import WorkshopError
from shared.system.files import writing

ROW = np.dtype([
    ("center", "<f4", 3),
    ("scale", "<f4", 3),
    ("color", "u1", 3),
    ("opacity", "u1"),
    ("rotation", "u1", 4),
])  # fmt: skip
TEXT = re.compile(rb"[\s -~]*")
TESTED_ROWS = 4096


def read_splat(path: Path) -> Capture:
    count, extra = divmod(path.stat().st_size, ROW.itemsize)
    if extra:
        raise WorkshopError(
            f"the file is cut off: a .splat is rows of {ROW.itemsize} bytes"
        )

    def decode(which: slice) -> Splats:
        length, offset = which.stop - which.start, which.start * ROW.itemsize
        rows = np.fromfile(path, ROW, length, offset=offset)
        rotation = rows["rotation"] - np.float32(128)
        rotation[~rows["rotation"].any(axis=1)] = 0  # padding, to be dropped
        return Splats(
            centers=rows["center"],
            scales=rows["scale"],
            rotations=activate_rotation(rotation),
            opacities=rows["opacity"] / np.float32(255),
            colors=rows["color"] / np.float32(255),
        )

    _require_plausible(np.fromfile(path, ROW, TESTED_ROWS))
    return decode_blocks(".splat", count, decode)


def write_splat(capture: Capture, path: Path) -> list[str]:
    """Write a .splat, and return what it could not hold."""
    splats, clipped = capture.splats, 0
    with writing(path) as stream:
        for which in block_slices(len(splats)):
            block = splats[which]
            rows = np.empty(len(block), ROW)
            rows["center"], rows["scale"] = block.centers, block.scales
            rows["color"], count = clipped_bytes(255 * block.colors)
            rows["opacity"], _ = clipped_bytes(255 * block.opacities)
            rows["rotation"], _ = clipped_bytes(128 + 128 * block.rotations)
            stream.write(rows.tobytes())
            clipped += count

    losses = {
        "colour, opacity and rotation are rounded to 8 bits": True,
        f"SH degree {splats.degree} is cut to 0": splats.degree > 0,
        f"{clipped:,} colours are clipped to 0..1": clipped > 0,
        "the antialiased flag is lost": splats.antialiased,
        "its own blur variance is lost": bool(blur_hint(splats)),
    }
    return [loss for loss, happens in losses.items() if happens]


def _require_plausible(rows: NDArray[np.void]) -> None:
    """With no signature to go by, at least tell text and noise from splats."""
    if TEXT.fullmatch(rows.tobytes()):
        raise WorkshopError("not a .splat: it holds text")
    if (rows["scale"] < 0).any(axis=1).mean() > 0.5:
        raise WorkshopError("not a .splat: most of its scales are negative")
