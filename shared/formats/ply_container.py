"""PLY as a container: a text header, then tables of numbers.

This is the only module that imports plyfile, which is GPL-3.0-or-later.
plyfile reads the header and writes whole files. NumPy reads the rows, which
lets their count be checked against the file before any memory is taken.
"""

import io
import itertools
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import plyfile
from numpy.typing import NDArray

from shared.errors import WorkshopError

MAX_HEADER_BYTES = 1 << 20  # real ones are under 2 KB
HEADER_END = re.compile(rb"^[ \t]*end_header[ \t]*\r?\n", re.MULTILINE)

Table = NDArray[np.void]  # one row an item, with columns by name


@dataclass(frozen=True)
class PlyFile:
    comments: list[str]
    tables: dict[str, Table]


def read_tables(path: Path) -> PlyFile:
    """The comments, and every element up to the first that holds lists."""
    with path.open("rb") as stream:
        end = HEADER_END.search(stream.read(MAX_HEADER_BYTES))
        if end is None:
            raise WorkshopError(
                "no line says end_header: the file is cut off, or its lines "
                "end in neither LF nor CRLF"
            )
        text = end.string[: end.end()].decode("utf-8-sig", "replace")
        layout, counts, comments = _parse_header(text)
        stream.seek(end.end())
        read = _read_text if layout.text else _read_binary
        tables = {}
        for element, count in zip(layout.elements, counts, strict=True):
            dtype = element.dtype(layout.byte_order)
            if count and dtype.hasobject:  # a mesh's faces: rows of any size
                break
            empty = count == 0 or dtype.itemsize == 0
            tables[element.name] = (
                np.empty(0, dtype) if empty else read(stream, dtype, count)
            )
    return PlyFile(comments, tables)


def write_table(
    stream: BinaryIO, table: Table, comments: Sequence[str]
) -> None:
    """Write one `vertex` element as binary little-endian PLY."""
    element = plyfile.PlyElement.describe(table, "vertex")
    plyfile.PlyData([element], byte_order="<", comments=comments).write(stream)


def _parse_header(text: str) -> tuple[Any, list[int], list[str]]:
    """Have plyfile parse the header as that of a file with no rows."""
    lines, counts, comments = [], [], []
    for words in filter(None, map(str.split, text.split("\n"))):
        if words[0] in ("comment", "obj_info"):  # plyfile takes only ASCII
            comments.append(" ".join(words[1:]))
            continue
        if words[0] == "element":
            if not re.fullmatch(r"[0-9]{1,18}", words[-1]):
                raise WorkshopError(f"bad count in {' '.join(words)!r}")
            counts.append(int(words[-1]))
            words[-1] = "0"
        lines.append(" ".join(words) + "\n")
    try:
        header = io.BytesIO("".join(lines).encode("ascii", "backslashreplace"))
        return plyfile.PlyData.read(header, mmap=False), counts, comments
    except (plyfile.PlyParseError, ValueError) as error:
        raise WorkshopError(f"the PLY header is damaged: {error}") from error


def _bytes_left(stream: BinaryIO) -> int:
    return Path(stream.name).stat().st_size - stream.tell()


def _cut_off(count: int, held: int) -> WorkshopError:
    return WorkshopError(
        f"the file is cut off: its header promises {count:,} rows, "
        f"but it holds {held:,}"
    )


def _read_binary(stream: BinaryIO, dtype: Any, count: int) -> Table:
    held = _bytes_left(stream) // dtype.itemsize
    if held < count:
        raise _cut_off(count, held)
    return np.fromfile(stream, dtype, count)


def _read_text(stream: BinaryIO, dtype: Any, count: int) -> Table:
    rows = itertools.islice(filter(bytes.strip, stream), count)
    try:
        with warnings.catch_warnings(action="ignore"):  # of having no rows
            table = np.loadtxt(rows, dtype, comments=None, ndmin=1)
    except ValueError as error:
        cause = str(error).partition(";")[0]
        raise WorkshopError(f"a row is damaged or cut off: {cause}") from error
    if len(table) < count:
        raise _cut_off(count, len(table))
    return table
