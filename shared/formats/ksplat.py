"""GaussianSplats3D's .ksplat: sections of rows, at three levels of packing."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from shared.arrays import Bytes, Indices
from shared.formats.blocks import block_slices, gather
from shared.formats.capture import Capture
from shared.formats.checks import cut_off, require_at_most, require_count
from shared.formats.packing import lerp, unit_rotations
from shared.splats import HARMONIC_COUNTS, Splats
from shared.system.errors import WorkshopError

# The version's two parts, sections, splats, the level, and SH's byte range.
HEADER = struct.Struct("<BB2xI8xIH14xff4052x")
SECTION = struct.Struct("<4IfH2xI4xIIH982x")  # as in `Section`
MAX_SECTIONS = 10_000  # real files have a few
# By level: the types of a centre, of scales and a rotation, and of SH.
TYPES = (("<f4", "<f4", "<f4"), ("<u2", "<f2", "<f2"), ("<u2", "<f2", "u1"))
# What a header's zeros stand for.
DEFAULT_HALF_STEPS = 32767
DEFAULT_SH_RANGE = 1.5


@dataclass(frozen=True)
class Section:
    """Above level 0, a centre is an offset within a cube called a bucket."""

    count: int
    capacity: int  # rows that it has room for
    bucket_capacity: int
    buckets: int
    bucket_side: float
    bucket_bytes: int
    half_steps: int  # from a bucket's middle to its face
    full_buckets: int
    partial_buckets: int
    degree: int

    def row(self, level: int) -> np.dtype[Any]:
        center, shape, sh = TYPES[level]
        return np.dtype([
            ("center", center, 3),
            ("scale", shape, 3),
            ("rotation", shape, 4),
            ("color", "u1", 4),
            ("sh", sh, (3 * HARMONIC_COUNTS[self.degree],)),
        ])  # fmt: skip

    @property
    def rows_offset(self) -> int:
        """First come the partial buckets' sizes, then all buckets' middles."""
        return 4 * self.partial_buckets + self.bucket_bytes * self.buckets

    def size(self, level: int) -> int:
        return self.rows_offset + self.capacity * self.row(level).itemsize


def read_ksplat(path: Path) -> Capture:
    data = np.asarray(np.memmap(path, np.uint8, "r"))
    if len(data) < HEADER.size:
        raise WorkshopError("the file is cut off: it has no whole header")
    major, minor, number, count, level, *sh = HEADER.unpack_from(data.data)
    if major != 0 or minor < 1:
        raise WorkshopError(f".ksplat version {major}.{minor} is not 0.1")
    require_at_most(MAX_SECTIONS, number, "sections")
    require_count(count)
    start = HEADER.size + number * SECTION.size
    if len(data) < start:
        raise WorkshopError("the file is cut off among its sections' headers")
    headers = SECTION.iter_unpack(data[HEADER.size : start].data)
    sections = [Section(*fields) for fields in headers]
    if (
        level >= len(TYPES)
        or any(s.degree > 3 or s.count > s.capacity for s in sections)
        or sum(s.count for s in sections) != count
    ):
        raise WorkshopError("its header is damaged")
    if len(data) < start + sum(s.size(level) for s in sections):
        raise cut_off(count, "splats")
    sh_range = (sh[0] or -DEFAULT_SH_RANGE, sh[1] or DEFAULT_SH_RANGE)

    def blocks(start: int) -> Iterator[Splats]:
        for section in sections:
            if section.count:
                yield from _decode(data[start:], section, level, sh_range)
            start += section.size(level)

    return gather(f".ksplat level {level}", count, blocks(start))


def _decode(
    data: Bytes, section: Section, level: int, sh_range: tuple[float, float]
) -> Iterator[Splats]:
    table = data[section.rows_offset : section.size(level)]
    rows = table.view(section.row(level))
    order = _harmonics_order(section.degree)
    if level:
        ends = _bucket_ends(data, section)
        middles = data[4 * section.partial_buckets : section.rows_offset]
        middles = middles.view("<f4").reshape(-1, 3)
        half = np.float32(section.half_steps or DEFAULT_HALF_STEPS)
        step = section.bucket_side / 2 / half
    for which in block_slices(section.count):
        block = rows[which]
        centers = block["center"]
        if level:
            numbers = np.arange(which.start, which.stop)
            bucket = ends.searchsorted(numbers, side="right")
            centers = middles[bucket] + (centers - half) * step
        sh = block["sh"].take(order, axis=1).astype(np.float32)
        rgba = block["color"] / np.float32(255)
        yield Splats(
            centers=centers,
            scales=block["scale"],
            rotations=unit_rotations(block["rotation"].astype(np.float32)),
            opacities=rgba[:, 3],
            colors=rgba[:, :3],
            harmonics=lerp(*sh_range, sh / 255) if level == 2 else sh,
        )


def _bucket_ends(data: Bytes, section: Section) -> Indices:
    """For each bucket, how many rows are in it and in those before it."""
    full, partial = section.full_buckets, section.partial_buckets
    if section.bucket_bytes == 12 and 0 < full + partial <= section.buckets:
        sizes = data[: 4 * partial].view("<u4")
        ends = np.r_[np.full(full, section.bucket_capacity), sizes].cumsum()
        if section.count <= ends[-1] <= section.capacity:
            return ends
    raise WorkshopError("its buckets are damaged")


def _harmonics_order(degree: int) -> Indices:
    """Where (K, 3) the SH are in a row: by band, and within it by channel."""
    bands = [
        3 * HARMONIC_COUNTS[band - 1]
        + np.arange(3 * (2 * band + 1)).reshape(3, -1).T
        for band in range(1, degree + 1)
    ]
    return np.vstack([np.empty((0, 3), int), *bands])
