"""The files of a .sog, whether they are in a zip or in a folder."""

import io
import lzma
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Any

import numpy as np
from PIL import Image

from shared.arrays import Bytes
from shared.formats.checks import (
    MAX_JSON_BYTES,
    require_at_most,
    require_unpacked,
)
from shared.system.errors import WorkshopError
from shared.system.progress import progress_bar

META = "meta.json"
# Writers round an image up to a square, or to whole rows: never by more.
SPARE_FACTOR, SPARE_PIXELS = 4, 1 << 20
BYTES_A_PIXEL = 5  # four, and what a lossless encoder may add to noise
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,  # a password, or an unknown compression
    UnicodeDecodeError,
)


@dataclass(frozen=True)
class Members:
    """The files, by name."""

    sizes: dict[str, int]
    open: Callable[[str], IO[bytes]]
    bar: Any

    def read(self, name: str, limit: int = MAX_JSON_BYTES) -> bytes:
        # Names come from meta.json, and must not lead out of the folder.
        name = PureWindowsPath(name).name
        if name not in self.sizes:
            raise WorkshopError(f"{name!r} is missing from it")
        require_at_most(limit, self.sizes[name], f"bytes in {name!r}")
        with self.open(name) as stream:
            return stream.read(self.sizes[name])

    def image(self, name: str, least: int, expected: int) -> Bytes:
        """An image (H, W, 4) of `least` pixels or more."""
        most = SPARE_FACTOR * expected + SPARE_PIXELS
        data = io.BytesIO(self.read(name, BYTES_A_PIXEL * most))
        try:
            # Pillow warns of a large image, but we have a limit of our own.
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(data, formats=["WEBP", "PNG"])
            held = image.width * image.height
            if not least <= held <= most:
                raise WorkshopError(
                    f"{META} promises {expected:,} entries, "
                    f"but {name!r} has {held:,} pixels"
                )
            pixels = np.asarray(image.convert("RGBA"))
        except (OSError, SyntaxError, Image.DecompressionBombError) as error:
            raise WorkshopError(f"{name!r} is damaged or cut off") from error
        self.bar.update()
        return pixels

    def pixels(self, name: str, count: int) -> Bytes:
        """The first `count` pixels (count, 4): splat i is pixel i."""
        return self.image(name, count, count).reshape(-1, 4)[:count]


@contextmanager
def members_of(path: Path) -> Iterator[Members]:
    """The files beside a meta.json, or else those in a zip."""
    with progress_bar("Unpacking", None, "images") as bar:
        if path.name == META:
            folder = path.parent
            files = filter(Path.is_file, folder.iterdir())
            sizes = {file.name: file.stat().st_size for file in files}
            yield Members(sizes, lambda name: (folder / name).open("rb"), bar)
            return
        try:
            with zipfile.ZipFile(path) as archive:
                yield _zip_members(archive, bar)
        except ZIP_ERRORS as error:
            cause = f"the zip is damaged or cut off: {error}"
            raise WorkshopError(cause) from error


def _zip_members(archive: zipfile.ZipFile, bar: Any) -> Members:
    require_unpacked(sum(entry.file_size for entry in archive.infolist()))
    entries = {PurePosixPath(e.filename): e for e in archive.infolist()}
    # Zipping a folder by hand puts its files one level down.
    folders = [path.parent for path in entries if path.name == META]
    if len(folders) != 1:
        raise WorkshopError(
            f"this zip is not a .sog, which has one {META}: unpack it"
        )
    files = {p.name: e for p, e in entries.items() if p.parent == folders[0]}
    sizes = {name: entry.file_size for name, entry in files.items()}
    return Members(sizes, lambda name: archive.open(files[name]), bar)
