"""Every format that we know: how to tell it, read it and write it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from shared.formats import (
    gltf,
    gzipped,
    ksplat,
    ply,
    sog,
    splat,
    splatv,
    spz,
    streamed_sog,
)
from shared.formats.capture import TRAINERS_UP, Capture
from shared.formats.compressed_ply import PACKED, read_compressed_ply
from shared.formats.ply_container import open_ply
from shared.formats.ply_hints import with_hints
from shared.formats.ply_motion import moving_layout, seen_from_the_rig
from shared.formats.precision import require_no_origin
from shared.formats.sog_container import META
from shared.splats import Splats
from shared.system.errors import WorkshopError

HEAD_BYTES = 64  # enough for every signature
TEXT_START = rb"(?i)(\xef\xbb\xbf)?\s*"  # any case, after a byte order mark
PLY_START = TEXT_START + rb"ply(\s|$)"

Reader = Callable[[Path], Capture]


@dataclass(frozen=True)
class Writer:
    write: Callable[[Capture, Path], list[str]]  # returns what was lost
    check: Callable[[Splats], None] = lambda _: None  # refuses what it ruins
    up: str = TRAINERS_UP  # what its readers assume
    records_up: bool = True


@dataclass(frozen=True)
class Format:
    read: Reader
    ending: str = ""
    # A pattern for its first bytes. It must be long enough that a .splat does
    # not start so by chance. A format that has none is known by its name.
    signature: bytes = b""
    index: str = ""  # the file that describes it, if it is a folder
    writer: Writer | None = None


def _refusal(cause: str) -> Reader:
    def read(path: Path) -> Capture:
        raise WorkshopError(cause)

    return read


def _read_ply(path: Path) -> Capture:
    with path.open("rb") as stream:
        return _read_ply_stream(stream)


def _read_gzip(path: Path) -> Capture:
    """Most .spz files are gzip too."""
    if not re.match(PLY_START, gzipped.first_bytes(path, HEAD_BYTES)):
        return spz.read_spz(path)
    with gzipped.unpacked(path) as stream:
        return _read_ply_stream(stream)


def _read_ply_stream(stream: BinaryIO) -> Capture:
    file = open_ply(stream)
    vertex = file.elements.get("vertex")
    if vertex is None:
        raise WorkshopError("it holds no splats: it has no vertex rows")
    if vertex.has(PACKED[0]):
        return with_hints(read_compressed_ply(file), file)
    moving = moving_layout(vertex, file.comments)
    capture = with_hints(ply.read_ply(vertex, moving), file)
    return seen_from_the_rig(capture) if moving else capture


_refuse_lcc = _refusal(
    "this is XGRIDS' LCC, which we do not read: convert it with "
    "`npx @playcanvas/splat-transform --select-lod 0 FILE scene.ply`"
)

FORMATS = (
    Format(
        _read_ply, ".ply", PLY_START, writer=Writer(ply.write_standard_ply)
    ),
    Format(
        splat.read_splat,
        ".splat",
        writer=Writer(splat.write_splat, require_no_origin, records_up=False),
    ),
    Format(_read_gzip, ".ply.gz", rb"\x1f\x8b\x08"),
    Format(
        spz.read_spz,
        ".spz",
        rb"NGSP",
        writer=Writer(spz.write_spz, spz.require_fit, spz.SPECIFIED_UP),
    ),
    Format(sog.read_sog, ".sog", rb"PK\x03\x04"),
    Format(streamed_sog.read_streamed_sog, index=streamed_sog.INDEX),
    Format(sog.read_sog, index=META),
    Format(ksplat.read_ksplat, ".ksplat"),
    Format(splatv.read_splatv, signature=splatv.MAGIC + rb'(?s:.{4})\[{"'),
    Format(splatv.read_splatv, ".splatv"),
    Format(gltf.read_gltf, ".glb", rb"glTF"),
    Format(gltf.read_gltf, ".gltf"),
    Format(_refuse_lcc, ".lcc"),
    Format(_refuse_lcc, ".lcc2"),
    # What people get in place of the file that they meant to download.
    Format(
        _refusal(
            "this is a Git LFS pointer, not the file: run `git lfs pull`"
        ),
        signature=TEXT_START + rb"version https://git-lfs",
    ),
    Format(
        _refusal("this is a web page, not splats: download the raw file"),
        signature=TEXT_START + rb"<(!doctype|html)",
    ),
)
ENDINGS = tuple(row.ending for row in FORMATS if row.ending)
INDEXES = tuple(row.index for row in FORMATS if row.index)
WRITERS = {row.ending: row.writer for row in FORMATS if row.writer}


def index_file(folder: Path) -> Path | None:
    """The file that describes a folder, if the folder is one scene."""
    files = (folder / name for name in INDEXES)
    return next(filter(Path.is_file, files), None)


def reader_for(path: Path) -> Reader:
    """Go by the file's first bytes, and failing that by its name."""
    with path.open("rb") as stream:
        head = stream.read(HEAD_BYTES)
    if not head:
        raise WorkshopError("the file is empty")
    for row in FORMATS:
        if row.signature and re.match(row.signature, head):
            return row.read
    names = {path.name, path.suffix.lower()} - {""}
    for row in FORMATS:
        if not row.signature and (row.index or row.ending) in names:
            return row.read
    raise WorkshopError(
        "not a splat file: expected PLY, .splat, .splatv, .ksplat, .spz, "
        ".sog or glTF"
    )


def writer_for(path: Path) -> Writer:
    writer = WRITERS.get(path.suffix.lower())
    if writer is None or path.name.lower().endswith(".compressed.ply"):
        *others, last = WRITERS
        raise WorkshopError(
            f"we write standard {', '.join(others)} and {last}"
        )
    return writer
