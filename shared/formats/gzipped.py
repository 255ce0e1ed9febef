"""A PLY that has been through gzip."""

import gzip
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from shared.formats.checks import MAX_UNPACKED_BYTES
from shared.system.errors import WorkshopError

PIECE_BYTES = 1 << 20
# Trained splats pack to about nine tenths. A small file that swells far more
# than this is refused before it has filled the disk.
MAX_RATIO, ALWAYS_ALLOWED_BYTES = 100, 1 << 27


@contextmanager
def _unpacking(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.open(path) as stream:
            yield stream
    except EOFError as error:
        raise WorkshopError("the file is cut off") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise WorkshopError(f"the file is damaged: {error}") from error


def first_bytes(path: Path, count: int) -> bytes:
    with _unpacking(path) as stream:
        return stream.read(count)


@contextmanager
def unpacked(path: Path) -> Iterator[BinaryIO]:
    """Its content in a scratch file, since a reader goes back and forth."""
    limit = max(MAX_RATIO * path.stat().st_size, ALWAYS_ALLOWED_BYTES)
    limit = min(limit, MAX_UNPACKED_BYTES)
    with tempfile.TemporaryFile() as scratch:
        with _unpacking(path) as stream:
            while scratch.write(stream.read(PIECE_BYTES)):
                if scratch.tell() > limit:
                    raise WorkshopError(
                        f"it unpacks to more than {limit:,} bytes, the limit "
                        "for a file of its size: unpack it first"
                    )
        scratch.seek(0)
        yield scratch
