"""splaTV's .splatv: some JSON, then a texture of Spacetime Gaussians."""

import json
import math
import struct
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from shared.camera import Camera
from shared.formats.blocks import decode_blocks
from shared.formats.cameras import camera_from, seen_by
from shared.formats.capture import Capture
from shared.formats.checks import (
    MAX_JSON_BYTES,
    cut_off,
    described_by,
    require_at_most,
    whole,
)
from shared.formats.packing import unit_rotations
from shared.formats.ply_motion import (
    seen_from_the_rig,
    set_moving,
    spacetime_motion,
)
from shared.splats import Splats
from shared.system.errors import WorkshopError

MAGIC = b"Kg\0\0"
HEADER = struct.Struct("<4sI")  # and then that many bytes of JSON
ROW = np.dtype([
    ("center", "<f4", 3),
    ("rotation", "<f2", 4),
    ("scale", "<f2", 3), ("spare", "<f2"),
    ("color", "u1", 3), ("opacity", "u1"),
    ("path", "<f2", 9), ("spare too", "<f2"),
    ("spin", "<f2", 4),
    ("moment", "<f2"), ("width", "<f2"),
])  # fmt: skip
# The texture's last line is filled up with zeros, which some files leave off.
LINE_ROWS = 1024
# splaTV writes this camera, from another scene, into a file that has none.
STOCK_POSITION = (-3.00898935, -0.11086490, -3.75276409)


def read_splatv(path: Path) -> Capture:
    with path.open("rb") as stream, described_by("its header"):
        magic, length = HEADER.unpack(stream.read(HEADER.size))
        if magic != MAGIC:
            raise WorkshopError("not a .splatv: it starts with other bytes")
        require_at_most(MAX_JSON_BYTES, length, "bytes of JSON")
        start = HEADER.size + length
        held = path.stat().st_size - start
        if held < 0:
            raise WorkshopError("the file is cut off, within its header")
        chunk, *others = json.loads(stream.read(length))
        if others or chunk["type"] != "splat":
            raise WorkshopError("we read a .splatv of one chunk of splats")
        size, cameras = whole(chunk["size"]), _cameras(chunk)
    if held % ROW.itemsize or size - held >= LINE_ROWS * ROW.itemsize:
        raise cut_off(size, "bytes of splats", held)
    if held > size:
        raise WorkshopError(
            f"the file is damaged: it holds {held - size:,} bytes more than "
            "its header promises"
        )

    def read(first: int, count: int) -> Any:
        offset = start + first * ROW.itemsize
        return np.fromfile(path, ROW, count, offset=offset)

    def decode(which: slice) -> Splats:
        rows = read(which.start, which.stop - which.start)
        quaternions = rows["rotation"].astype("f4")
        splats = Splats(
            centers=rows["center"],
            scales=rows["scale"],
            rotations=unit_rotations(quaternions),
            opacities=rows["opacity"] / np.float32(255),
            colors=rows["color"] / np.float32(255),
        )
        fields = (rows[name] for name in ("moment", "width", "path", "spin"))
        return set_moving(splats, quaternions, spacetime_motion(*fields))

    # Leave the padding out, so that it does not count as dropped splats.
    last_line = max(held // ROW.itemsize - LINE_ROWS, 0)
    used = read(last_line, LINE_ROWS).tobytes().rstrip(b"\0")
    count = last_line + math.ceil(len(used) / ROW.itemsize)
    capture = decode_blocks(".splatv", count, decode)
    if all(np.allclose(c.position, STOCK_POSITION) for c in cameras.values()):
        return seen_from_the_rig(replace(capture, cameras=cameras))
    return seen_by(capture, cameras)


def _cameras(chunk: dict[str, Any]) -> dict[str, Camera]:
    entries = enumerate(chunk.get("cameras") or [])
    return {str(e.get("img_name", n)): camera_from(e) for n, e in entries}
