"""Find the photographs and the masks that a dataset names.

A name is only looked up among a folder's files, and never opened, so a
dataset cannot make us read what lies outside it.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from shared.formats.capture import first_few
from shared.formats.datasets.decoding import HEIC
from shared.formats.datasets.views import View
from shared.system.errors import WorkshopError, naming

IMAGES, MASKS = "images", "masks"
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", *HEIC)


def tidy(name: str) -> str:
    """A path from any system, with forward slashes and no `./`."""
    return posixpath.normpath(name.replace("\\", "/"))


def without_suffix(name: str) -> str:
    """Without a picture's extension. Any other dot is part of the name."""
    stem, suffix = posixpath.splitext(name)
    return stem if suffix.lower() in SUFFIXES else name


def find_files(folder: Path, names: Iterable[str]) -> dict[str, Path]:
    """The file of each name that has one, in any case and any extension."""
    with naming(folder):
        exact, loose = {}, defaultdict(list)
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            name = path.relative_to(folder).as_posix()
            exact[name] = [path]
            for key in {name.lower(), without_suffix(name.lower())}:
                loose[key].append(path)
        found = {}
        for name in names:
            plain = tidy(name).lower()
            paths = (
                exact.get(name) or loose[plain] or loose[without_suffix(plain)]
            )
            if len(paths) > 1:
                files = first_few([path.name for path in paths])
                raise WorkshopError(f"{name!r} could be any of {files}")
            for path in paths:
                if not path.resolve().is_relative_to(folder.resolve()):
                    raise WorkshopError(
                        f"{name!r} is a link to a file outside: copy that in"
                    )
                found[name] = path
        return found


def _under_images(name: str) -> str:
    """What follows `images/` in a path, which may be another machine's."""
    return f"/{tidy(name)}".rpartition(f"/{IMAGES}/")[2].removeprefix("/")


def _sized_folders(folder: Path, stem: str) -> list[Path]:
    """Such as images/, images_2/ and images_4/: the largest pictures first."""
    with naming(folder):
        found = [
            path
            for path in folder.iterdir()
            if re.fullmatch(rf"{stem}(_\d+)?", path.name, re.IGNORECASE)
            and path.is_dir()
        ]
    return sorted(found, key=lambda path: (len(path.name), path.name))


def find_photographs(folder: Path, names: Sequence[str]) -> dict[str, Path]:
    """From images/ or its kin, or `folder` itself: whichever has most."""
    best: dict[str, Path] = {}
    places = [*_sized_folders(folder, IMAGES), folder]
    if any(_under_images(name) != tidy(name) for name in names):
        places.insert(0, places.pop())  # the names say where they are
    for place in places:
        inner = {n: n if place == folder else _under_images(n) for n in names}
        found = find_files(place, inner.values())
        if len(found) > len(best):
            best = {n: found[inner[n]] for n in names if inner[n] in found}
        if len(best) == len(names):
            break
    return best


def plain_photographs(folder: Path) -> dict[str, Path]:
    """By name: all that are in images/, or else in the folder itself."""
    place = next(iter(_sized_folders(folder, IMAGES)), folder)
    with naming(place):
        paths = folder.iterdir() if place == folder else place.rglob("*")
        names = [path.relative_to(place).as_posix() for path in paths]
    pictures = (name for name in names if name.lower().endswith(SUFFIXES))
    # macOS leaves a hidden ._a.jpg beside a.jpg, which is no picture.
    return find_files(
        place, sorted(n for n in pictures if "/." not in f"/{n}")
    )


def find_masks(folder: Path, views: Sequence[View]) -> dict[str, Path]:
    """By photograph: the mask that it names, or its namesake in masks/."""
    masks = {}
    for place in _sized_folders(folder, MASKS)[:1]:
        # COLMAP's mask for a.jpg is a.jpg.png. Other tools' is a.png.
        inner = {view.name: _under_images(view.name) for view in views}
        found = find_files(place, inner.values())
        masks = {n: found[inner[n]] for n in inner if inner[n] in found}
    named = {view.name: view.mask_name for view in views if view.mask_name}
    found = find_files(folder, named.values()) if named else {}
    for name, mask_name in named.items():
        if mask_name in found:
            masks[name] = found[mask_name]
        elif name not in masks:
            raise WorkshopError(f"{folder}: it lacks the mask {mask_name!r}")
    return masks
