"""The two wrappings of .spz: gzip up to version 3, and zstd in version 4."""

import gzip
import io
import re
import struct
import sys
import zlib
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Any, BinaryIO

import numpy as np

from shared.arrays import Bytes
from shared.formats.checks import cut_off, require_count, require_unpacked
from shared.system.errors import WorkshopError
from shared.system.progress import progress_bar
from shared.system.threads import threaded_map

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAGIC = b"NGSP"
GZIP_MAGIC = b"\x1f\x8b"
HEADER = struct.Struct("<4sIIBBBx")
STREAM_TABLE = struct.Struct("<15xBI12x")  # version 4's count and offset
STREAM_SIZES = struct.Struct("<QQ")  # packed and unpacked
EXTENSION = struct.Struct("<II")  # its type, and its payload's length
ANTIALIASED, EXTENDED = 1, 2  # the header's flags
MAX_EXTENSION_BYTES = 1 << 20  # no more are looked at
# gzip's header: deflate, whether a name follows, no time, an unknown system.
PLAIN_GZIP = GZIP_MAGIC + b"\x08\x00\0\0\0\0\0\xff"
NAMED_GZIP = GZIP_MAGIC + b"\x08\x08\0\0\0\0\0\xff"
NO_WRAPPING = -15  # zlib's `wbits` for compressed data with no header
GZIP_NAME = re.compile(rb"\x1f\x8b\x08\x08.{6}([ -~]*)\0", re.DOTALL)
PIECE_BYTES = 1 << 20
# Past this size, the count is checked against gzip's own record of the size,
# so that nobody waits for a file to unpack only to see it refused.
QUICK_BYTES = 1 << 25


@dataclass(frozen=True)
class Header:
    version: int
    count: int
    degree: int
    fractional_bits: int
    flags: int

    @property
    def antialiased(self) -> bool:
        return bool(self.flags & ANTIALIASED)

    @property
    def widths(self) -> list[int]:
        """Bytes a splat: centre, opacity, colour, scale, rotation and SH."""
        center = 6 if self.version == 1 else 9
        rotation = 3 if self.version < 3 else 4
        return [center, 1, 3, 3, rotation, 3 * ((self.degree + 1) ** 2 - 1)]

    @property
    def unpacked_bytes(self) -> int:
        return self.count * sum(self.widths)


@dataclass(frozen=True)
class SpzFile:
    header: Header
    arrays: list[Bytes]  # (count, width), for each of the header's widths
    extensions: dict[int, bytes]  # payloads by type
    name: str = ""  # in gzip's own header


def unpack(stream: BinaryIO) -> SpzFile:
    zipped = stream.read(len(GZIP_MAGIC)) == GZIP_MAGIC
    stream.seek(0)
    try:
        return _unpack_gzip(stream) if zipped else _unpack_zstd(stream)
    except (EOFError, struct.error) as error:
        raise WorkshopError("the file is cut off") from error
    except (gzip.BadGzipFile, zlib.error, zstd.ZstdError) as error:
        raise WorkshopError(f"the file is damaged: {error}") from error


def pack(
    stream: BinaryIO, header: Header, arrays: Iterable[Bytes], name: str
) -> None:
    """Write the gzip wrapping. `name` goes in gzip's own header.

    zlib would use one core. So each array is compressed by itself, and the
    results are joined into one stream, between gzip's header and its end.
    """
    stream.write(NAMED_GZIP + name.encode() + b"\0" if name else PLAIN_GZIP)
    first = np.frombuffer(HEADER.pack(MAGIC, *astuple(header)), np.uint8)
    size, checksum = HEADER.size + header.unpacked_bytes, 0
    with progress_bar("Writing", size, "B") as bar:
        for data, packed in threaded_map(_deflated, [first, *arrays]):
            stream.write(packed)
            checksum = zlib.crc32(data, checksum)
            bar.update(len(data))
    stream.write(zlib.compress(b"", wbits=NO_WRAPPING))  # "no more follows"
    stream.write(struct.pack("<II", checksum, size % 2**32))


def _deflated(array: Bytes) -> tuple[bytes, bytes]:
    """Its bytes, plain and compressed. More may follow the compressed ones."""
    # Rounded floats seldom repeat, so searching for matches takes three times
    # as long as coding runs alone, and packs them no smaller.
    packer = zlib.compressobj(wbits=NO_WRAPPING, strategy=zlib.Z_RLE)
    data = array.tobytes()
    return data, packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)


def _extensions(header: Header, data: bytes) -> dict[int, bytes]:
    found, place = {}, 0
    while header.flags & EXTENDED and place + EXTENSION.size <= len(data):
        kind, size = EXTENSION.unpack_from(data, place)
        place += EXTENSION.size + size
        found[kind] = data[place - size : place]
    return found


def _header(data: bytes) -> Header:
    magic, *fields = HEADER.unpack(data[: HEADER.size])
    if magic != MAGIC:
        raise WorkshopError(
            "this is gzip, but not .spz or PLY: unpack it first"
        )
    header = Header(*fields)
    if not 1 <= header.version <= 4:
        raise WorkshopError(f".spz version {header.version} is not 1 to 4")
    if header.degree > 4 or header.fractional_bits > 32:
        raise WorkshopError("its header is damaged")
    require_count(header.count)
    require_unpacked(header.unpacked_bytes)
    return header


def _read(source: Any, header: Header, width: int, bar: Any) -> Bytes:
    """Take memory only as real data arrives."""
    data, size = bytearray(), header.count * width
    while len(data) < size:
        piece = source.read(min(PIECE_BYTES, size - len(data)))
        if not piece:
            raise cut_off(header.count, "splats")
        data += piece
        bar.update(len(piece))
    return np.frombuffer(data, np.uint8).reshape(header.count, width)


def _unpack_gzip(stream: BinaryIO) -> SpzFile:
    named = GZIP_NAME.match(stream.read(256))
    stream.seek(-min(4, stream.seek(0, io.SEEK_END)), io.SEEK_END)
    held = int.from_bytes(stream.read(4), "little")  # gzip ends with its size
    stream.seek(0)
    with gzip.GzipFile(fileobj=stream) as source:
        header = _header(source.read(HEADER.size))
        if header.unpacked_bytes > max(held, QUICK_BYTES):
            raise cut_off(header.count, "splats")
        with progress_bar("Unpacking", header.unpacked_bytes, "B") as bar:
            arrays = [_read(source, header, n, bar) for n in header.widths]
        # Reaching the end also checks gzip's checksum.
        extensions = _extensions(header, source.read(MAX_EXTENSION_BYTES))
    name = named[1].decode() if named else ""
    return SpzFile(header, arrays, extensions, name)


def _unpack_zstd(stream: BinaryIO) -> SpzFile:
    head = stream.read(STREAM_TABLE.size)
    header = _header(head)
    if header.version != 4:
        raise WorkshopError("this .spz has lost its gzip wrapping")
    streams, table_offset = STREAM_TABLE.unpack(head)
    between = min(max(table_offset - len(head), 0), MAX_EXTENSION_BYTES)
    extensions = _extensions(header, stream.read(between))
    file_bytes = stream.seek(0, io.SEEK_END)
    stream.seek(table_offset)
    table = stream.read(STREAM_SIZES.size * streams)
    sizes = list(STREAM_SIZES.iter_unpack(table))
    expected = [header.count * width for width in header.widths if width]
    if [unpacked for _, unpacked in sizes][: len(expected)] != expected:
        raise cut_off(header.count, "splats")
    if stream.tell() + sum(packed for packed, _ in sizes) > file_bytes:
        raise EOFError
    arrays = []
    with progress_bar("Unpacking", header.unpacked_bytes, "B") as bar:
        for width in header.widths:  # an empty stream is not in the file
            packed = stream.read(sizes.pop(0)[0]) if width else b""
            with zstd.ZstdFile(io.BytesIO(packed)) as source:
                arrays.append(_read(source, header, width, bar))
    return SpzFile(header, arrays, extensions)
