"""PlayCanvas's compressed PLY: 16 bytes a splat, in ranges of 256 splats."""

import numpy as np

from shared.activation import activate_scale
from shared.arrays import Floats, Indices
from shared.formats.blocks import decode_blocks
from shared.formats.capture import Capture
from shared.formats.packing import bit_fields, lerp, with_largest
from shared.formats.ply import CENTER, degree_notes, harmonics_of, rest_columns
from shared.formats.ply_container import Element, PlyFile, Table, columns
from shared.splats import Splats
from shared.system.errors import WorkshopError

CHUNK = 256
PACKED = ("packed_position", "packed_scale", "packed_rotation", "packed_color")
SCALE = ("scale_x", "scale_y", "scale_z")
COLOR = ("r", "g", "b")  # older files have no range for it
VECTOR_BITS = (11, 10, 11)
# What each byte means: the middle of its step, but 0 and 255 mean -4 and 4.
SH_VALUES = np.array([-4, *(np.arange(1.5, 255) / 32 - 4), 4], np.float32)


def read_compressed_ply(ply: PlyFile) -> Capture:
    vertex, sh = ply.elements["vertex"], ply.elements.get("sh")
    chunk = _checked_chunks(ply)
    chunks = chunk.whole()
    rest = rest_columns(sh) if sh else ()

    def decode(which: slice) -> Splats:
        rows = vertex.read(which)
        center, scale, rotation, color = (rows[n].astype("u4") for n in PACKED)
        ranges = chunks[np.arange(which.start, which.stop) // CHUNK]
        fields = bit_fields(rotation, 2, 10, 10, 10)
        others = (fields[:, 1:] / 1023 - 0.5) * np.sqrt(2)
        rgba = bit_fields(color, 8, 8, 8, 8) / 255
        rgb: Floats = rgba[:, :3]
        if chunk.has(*_limits(COLOR)):
            rgb = _in_range(ranges, COLOR, rgb)
        steps = harmonics_of(sh.read(which) if sh else rows, rest, "u1")
        _require_written(which, rotation | center | scale | color, steps)
        return Splats(
            centers=_in_range(ranges, CENTER, _shares(center)),
            scales=activate_scale(_in_range(ranges, SCALE, _shares(scale))),
            rotations=with_largest(others, fields[:, 0]),
            opacities=rgba[:, 3],
            colors=rgb,
            harmonics=SH_VALUES.take(steps),
        )

    capture = decode_blocks("compressed PLY", vertex.count, decode)
    return capture.with_notes(*degree_notes(rest))


def _require_written(which: slice, words: Indices, steps: Floats) -> None:
    """Zeros decode to splats, but no writer packs a whole row to zeros."""
    blank = words == 0
    if steps.size and not steps[:, 0, 0].all():
        blank |= ~steps.any(axis=(1, 2))
    if blank.any():
        raise WorkshopError(
            f"the file is damaged: row {which.start + blank.argmax() + 1:,} "
            "is all zeros, as after a download that did not finish"
        )


def _checked_chunks(ply: PlyFile) -> Element:
    vertex, chunk = ply.elements["vertex"], ply.elements.get("chunk")
    if not (chunk and chunk.has(*_limits(CENTER + SCALE))):
        raise WorkshopError("this compressed PLY lacks its chunks' ranges")
    if not vertex.has(*PACKED):
        raise WorkshopError(f"a compressed PLY needs {', '.join(PACKED)}")
    sh_count = ply.elements.get("sh", vertex).count
    if chunk.count * CHUNK < vertex.count or sh_count != vertex.count:
        raise WorkshopError("its chunk or sh rows do not match its splats")
    return chunk


def _limits(names: tuple[str, ...]) -> list[str]:
    return [f"{end}_{name}" for end in ("min", "max") for name in names]


def _shares(words: Table) -> Floats:
    return bit_fields(words, *VECTOR_BITS) / (2 ** np.array(VECTOR_BITS) - 1)


def _in_range(ranges: Table, names: tuple[str, ...], share: Floats) -> Floats:
    low, high = np.hsplit(columns(ranges, _limits(names)), 2)
    return lerp(low, high, share)
