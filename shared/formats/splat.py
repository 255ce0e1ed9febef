"""The .splat format: 32 bytes a splat, and no header."""

from pathlib import Path

import numpy as np

from shared.activation import activate_rotation
from shared.errors import WorkshopError
from shared.formats.capture import Capture
from shared.splats import Splats

ROW = np.dtype([
    ("center", "<f4", 3),
    ("scale", "<f4", 3),
    ("color", "u1", 3),
    ("opacity", "u1"),
    ("rotation", "u1", 4),
])  # fmt: skip


def read_splat(path: Path) -> Capture:
    if path.stat().st_size % ROW.itemsize:
        raise WorkshopError(
            f"the file is cut off: a .splat is rows of {ROW.itemsize} bytes"
        )
    rows = np.fromfile(path, ROW)
    splats = Splats(
        centers=rows["center"],
        scales=rows["scale"],
        rotations=activate_rotation(rows["rotation"] - np.float32(128)),
        opacities=rows["opacity"] / np.float32(255),
        colors=rows["color"] / np.float32(255),
    )
    return Capture(splats, ".splat")
