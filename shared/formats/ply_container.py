"""PLY as a container: a text header, then tables of numbers.

This is the only module that imports plyfile, which is GPL-3.0-or-later.
plyfile reads and writes the header. NumPy does the rows, so that their count
is checked before any memory is taken, and they can come and go in blocks.
"""

import array
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

import numpy as np
import plyfile
from numpy.lib import recfunctions
from numpy.typing import NDArray

from shared.arrays import Floats
from shared.formats.checks import cut_off
from shared.system.errors import WorkshopError

MAX_HEADER_BYTES = 1 << 20  # real ones are under 2 KB
HEADER_END = re.compile(rb"^[ \t]*end_header[ \t]*\r?\n", re.MULTILINE)

# What may follow the last row: padding, or a footer of text.
HARMLESS_TAIL = re.compile(rb"[\0\s -~]*")
TESTED_BYTES = 1 << 20

Table = NDArray[np.void]  # one row an item, with columns by name


@dataclass(frozen=True)
class Element:
    """A table that is still in its file."""

    dtype: Any
    count: int
    read: Callable[[slice], Table]

    def has(self, *names: str) -> bool:
        return set(names) <= set(self.dtype.names)

    def whole(self) -> Table:
        return self.read(slice(0, self.count))


@dataclass(frozen=True)
class PlyFile:
    comments: list[str]
    elements: dict[str, Element]  # by name; none that follow a mesh's faces


def open_ply(stream: BinaryIO) -> PlyFile:
    """Read the header, and check that the file holds what it promises."""
    end = HEADER_END.search(stream.read(MAX_HEADER_BYTES))
    if end is None:
        raise WorkshopError(
            "no line says end_header: the file is cut off, or its lines "
            "end in neither LF nor CRLF"
        )
    text = end.string[: end.end()].decode("utf-8-sig", "replace")
    layout, counts, comments = _parse_header(text)
    stream.seek(end.end())
    locate = _text_element if layout.text else _binary_element
    elements = {}
    for element, count in zip(layout.elements, counts, strict=True):
        dtype = element.dtype(layout.byte_order)
        if count and dtype.hasobject:  # a mesh's faces: rows of any size
            break
        if count and dtype.itemsize:
            elements[element.name] = locate(stream, dtype, count)
    else:
        if layout.text:
            _require_no_more_lines(stream)
        else:
            _require_no_more_bytes(stream, end)
    return PlyFile(comments, elements)


def columns(rows: Table, names: Sequence[str], dtype: str = "f4") -> Floats:
    """Some columns, picked by name, as (N, len(names))."""
    return recfunctions.structured_to_unstructured(rows[list(names)], dtype)


def write_header(
    stream: BinaryIO, dtype: Any, count: int, comments: Sequence[str] = ()
) -> None:
    """Begin a binary PLY, whose `count` little-endian rows are to follow."""
    blank = np.broadcast_to(np.zeros((), dtype), count)  # takes no memory
    element = plyfile.PlyElement.describe(blank, "vertex")
    file = plyfile.PlyData([element], byte_order="<", comments=comments)
    stream.write(f"{file.header}\n".encode("ascii"))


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


def _runs_on(more: str) -> WorkshopError:
    return WorkshopError(
        f"the file is damaged: it holds {more} than its header promises, so "
        "the count on an `element` line is probably too small"
    )


def _require_no_more_lines(stream: BinaryIO) -> None:
    if re.match(rb"\s*[-+.0-9]", stream.read(TESTED_BYTES)):
        raise _runs_on("more rows")


def _require_no_more_bytes(stream: BinaryIO, header: re.Match[bytes]) -> None:
    rows_end, tail = stream.tell(), stream.read(TESTED_BYTES)
    # Copying as text puts a CR before every LF, among the rows too.
    if tail and header[0].endswith(b"\r\n"):
        rows = header.string[header.end() : rows_end]
        if 0 < rows.count(b"\n") == rows.count(b"\r\n"):
            raise WorkshopError(
                "the file is damaged: it was copied as text, which turned "
                "each LF byte into CRLF. Copy it again as binary; in Git, "
                "put `*.ply binary` in .gitattributes"
            )
    if not HARMLESS_TAIL.fullmatch(tail):
        extra = stream.seek(0, io.SEEK_END) - rows_end
        raise _runs_on(f"{extra:,} bytes more")


def _binary_element(stream: BinaryIO, dtype: Any, count: int) -> Element:
    start, row_bytes = stream.tell(), dtype.itemsize
    held = (stream.seek(0, io.SEEK_END) - start) // row_bytes
    if held < count:
        raise cut_off(count, "rows", held)
    stream.seek(start + count * row_bytes)

    def read(rows: slice) -> Table:
        stream.seek(start + rows.start * row_bytes)
        length = (rows.stop - rows.start) * row_bytes
        return np.frombuffer(stream.read(length), dtype)

    return Element(dtype, count, read)


def _text_element(stream: BinaryIO, dtype: Any, count: int) -> Element:
    place = stream.tell()
    # The shortest row has a digit and a space for each column.
    room = (stream.seek(0, io.SEEK_END) - place + 1) // (2 * len(dtype))
    if room < count:
        raise cut_off(count, "rows")
    stream.seek(place)
    starts = array.array("q", [place])  # where each row starts in the file
    for line in stream:
        place += len(line)
        if not line.isspace():
            starts.append(place)
        if len(starts) > count:
            break
    else:
        raise cut_off(count, "rows", len(starts) - 1)

    def read(rows: slice) -> Table:
        stream.seek(starts[rows.start])
        text = stream.read(starts[rows.stop] - starts[rows.start])
        lines = list(filter(bytes.strip, text.split(b"\n")))
        try:
            table = np.loadtxt(lines, dtype, comments=None, ndmin=1)
        except ValueError as error:
            cause = str(error).partition(";")[0]
            raise WorkshopError(
                f"a row from {rows.start + 1:,} on is damaged or cut off: "
                f"{cause}"
            ) from error
        if len(table) != len(lines):
            raise WorkshopError("a row holds nothing but control characters")
        return table

    return Element(dtype, count, read)
