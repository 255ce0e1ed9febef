"""What a dataset's files say, before any photograph is decoded."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from shared.arrays import BLACK, Color
from shared.camera import Camera
from shared.formats.datasets.lenses import Lens
from shared.system.errors import WorkshopError

MAX_VIEWS = 100_000


@dataclass(frozen=True, eq=False)
class View:
    """Where a photograph was taken, and through what."""

    name: str
    camera: Camera
    lens: Lens = field(default_factory=Lens)
    mask_name: str | None = None
    upright: bool = False  # known to be posed after its EXIF turn


@dataclass(frozen=True, eq=False)
class Layout:
    source: Path  # the file or the folder that the cameras are in
    folder: Path  # the photographs are somewhere in here
    views: Sequence[View]
    points: Path | None
    files: Sequence[Path]  # all but the photographs and the masks
    background: Color = BLACK
    test_names: frozenset[str] | None = None  # if it has its own test set
    notes: Sequence[str] = ()


def require_view_count(count: int) -> None:
    if not 1 <= count <= MAX_VIEWS:
        raise WorkshopError(
            f"it lists {count:,} photographs: expected 1 to {MAX_VIEWS:,}"
        )


def by_name(views: Sequence[View]) -> list[View]:
    """Sorted, so that the same ones are held out as in published results."""
    ordered = sorted(views, key=lambda view: view.name)
    for view, following in pairwise(ordered):
        if view.name == following.name:
            raise WorkshopError(f"it lists {view.name!r} twice")
    return ordered
