"""Write a file whole or not at all, and never over one that is protected."""

import itertools
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from shared.system.errors import WorkshopError, naming


@contextmanager
def writing(path: Path, *, precious: bool = True) -> Iterator[BinaryIO]:
    """Open a scratch file, which becomes `path` only if all goes well.

    As with an ordinary write, a link is followed and a file keeps its mode.
    A `precious` file is given up only once the new one is on the disk, or a
    power cut could lose both.
    """
    with naming(path):
        target = _replaceable(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        with _scratch_in(target.parent) as scratch:
            with scratch.open("xb") as stream:
                with suppress(OSError):  # a new file, or a disk with no modes
                    shutil.copymode(target, scratch)
                yield stream
                if precious and target.exists():
                    stream.flush()
                    os.fsync(stream.fileno())
            scratch.replace(target)


def require_writable(
    path: Path, *, folder: bool = False, overwrite: bool = True
) -> None:
    """Refuse, before any slow work, a write that is bound to fail."""
    with naming(path):
        target = Path(os.path.realpath(path)) if folder else _replaceable(path)
        if not overwrite and os.path.lexists(path):
            raise WorkshopError("it exists; add --overwrite to replace it")
        places = (target, *target.parents) if folder else target.parents
        nearest = next((place for place in places if place.exists()), target)
        if nearest.is_file():
            raise WorkshopError(f"{nearest} is a file, not a folder")
        # Try it: permissions do not tell of a full disk, nor much on Windows.
        try:
            with _scratch_in(nearest) as scratch:
                scratch.write_bytes(b"?")
        except PermissionError as error:
            raise WorkshopError(f"you may not write in {nearest}") from error


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    """The first of stem-001, stem-002 and so on that is free."""
    paths = (folder / f"{stem}-{n:03}{suffix}" for n in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def cache_folder() -> Path:
    """Where to keep what can be downloaded or worked out again."""
    import pooch  # slow to load, and most runs never need it

    folder = os.environ.get("SPLAT_WORKSHOP_CACHE")
    return Path(folder or pooch.os_cache("splat-workshop"))


def _replaceable(path: Path) -> Path:
    """The file that `path` leads to, unless a write should leave it alone."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise WorkshopError("it is a folder: name a file")
    if os.path.lexists(target):
        if not target.is_file():  # a device, a pipe or a loop of links
            raise WorkshopError("it is not an ordinary file: name another")
        if not os.access(target, os.W_OK):
            raise WorkshopError("it is read-only: name another file")
    return target


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    scratch = folder / f".{uuid.uuid4().hex}.part"
    try:
        yield scratch
    finally:
        with suppress(OSError):  # it was renamed, or never made
            scratch.unlink()
