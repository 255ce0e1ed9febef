"""A file is not trusted: its limits and its damage, in plain words."""

import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

from shared.system.errors import WorkshopError

MAX_SPLATS = 50_000_000  # the largest public captures have about 30 million
MAX_UNPACKED_BYTES = 2 << 30  # 33 million splats of degree 3, as .spz
MAX_JSON_BYTES = 16 << 20  # most descriptions are about 16 KB


def require_at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise WorkshopError(
            f"it has {count:,} {what}, and the limit is {limit:,}"
        )


def require_count(count: int) -> None:
    if count < 1:
        raise WorkshopError("it holds no splats")
    require_at_most(MAX_SPLATS, count, "splats")


def require_unpacked(size: int) -> None:
    require_at_most(MAX_UNPACKED_BYTES, size, "bytes once unpacked")


def cut_off(
    promised: int, what: str, held: int | None = None
) -> WorkshopError:
    return WorkshopError(
        f"the file is cut off: its header promises {promised:,} {what}, "
        f"but it holds {'fewer' if held is None else f'{held:,}'}"
    )


@contextmanager
def described_by(name: str) -> Iterator[None]:
    """Follow some JSON as if it were sound, and blame it for any error."""
    try:
        yield
    except KeyError as error:
        raise WorkshopError(f"{name} lacks {error}") from error
    except (
        ValueError,
        TypeError,
        IndexError,
        AttributeError,
        OverflowError,
        RecursionError,
        struct.error,
    ) as error:
        raise WorkshopError(f"{name} is damaged: {error}") from error


def read_json(path: Path, limit: int = MAX_JSON_BYTES) -> Any:
    require_at_most(limit, path.stat().st_size, "bytes of JSON")
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise WorkshopError(f"it is damaged, or not JSON: {error}") from error


def whole(value: Any) -> int:
    """A count, an index or an offset."""
    if value != int(value) or value < 0:
        raise ValueError(f"{value!r:.20} is no count, index or offset")
    return int(value)


def file_within(folder: Path, name: str) -> Path:
    """The file that a description names. It may not lead out of `folder`."""
    parts = PureWindowsPath(name).parts  # which splits at both slashes
    if PureWindowsPath(name).anchor or ".." in parts or ":" in name:
        raise WorkshopError(f"{name!r:.80} is outside its folder")
    if not (path := folder.joinpath(*parts)).is_file():
        raise WorkshopError(f"{name!r:.80} is missing from it")
    return path
