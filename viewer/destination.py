"""Whether a path can be written, asked before the slow work and not after."""

import os
from pathlib import Path

from shared.errors import WorkshopError, naming


def require_writable(path: Path, *, folder: bool = False) -> None:
    """Refuse a file, or a folder of files, that is bound to fail."""
    with naming(path):
        if not folder and path.is_dir():
            raise WorkshopError("it is a folder: name a file")
        places = (path, *path.parents) if folder else path.parents
        nearest = next((place for place in places if place.exists()), Path())
        if not nearest.is_dir():
            raise WorkshopError(f"{nearest} is a file, not a folder")
        if not os.access(nearest, os.W_OK):
            raise WorkshopError(f"you may not write in {nearest.resolve()}")
