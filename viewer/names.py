"""File names and titles, made from names that the user's files give."""

import itertools
import re
from collections.abc import Iterable
from pathlib import Path

from shared.formats.datasets.image_files import without_suffix

# What some system takes for a folder, a drive or a control code.
UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.I)
MAX_BYTES = 200  # file systems stop at 255


def picture_names(names: Iterable[str]) -> list[str]:
    """One plain, distinct file name for each. None leads out of its folder."""
    taken: set[str] = set()
    counters: dict[str, itertools.count[int]] = {}
    files = []
    for name in names:
        stem = UNSAFE.sub("_", without_suffix(name)).lstrip(". ")
        stem = stem.encode()[:MAX_BYTES].decode(errors="ignore")
        if not stem or WINDOWS_DEVICE.match(stem):
            stem = f"_{stem}"
        counter = counters.setdefault(stem.casefold(), itertools.count(2))
        file = f"{stem}.png"
        while file.casefold() in taken:  # Windows and macOS ignore case
            file = f"{stem}-{next(counter)}.png"
        taken.add(file.casefold())
        files.append(file)
    return files


def window_title(file: Path | None, camera: str | None = None) -> str:
    """Names go here, since the panel's font has only Latin letters."""
    title = " - ".join(filter(None, (camera, str(file or "splat-workshop"))))
    return "".join(letter if letter.isprintable() else "?" for letter in title)
