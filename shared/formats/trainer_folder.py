"""A trainer's output folder: where its newest splats are."""

import re
from pathlib import Path

from shared.errors import WorkshopError

CAMERAS = "cameras.json"
SUFFIXES = (".ply", ".splat", ".spz", ".sog")
POINT_CLOUDS = ("input.ply", "points3D.ply")  # what training starts from
NAMES_SHOWN = 5


def find_splats(folder: Path) -> Path:
    """The last iteration's file, or else the folder's only splat file."""
    iterations = {
        int(match[1]): path
        for path in folder.glob("point_cloud/*/point_cloud.ply")
        if (match := re.fullmatch(r"iteration_([0-9]+)", path.parent.name))
    }
    if iterations:
        return iterations[max(iterations)]
    files = sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in SUFFIXES and path.name not in POINT_CLOUDS
    )
    if len(files) == 1:
        return files[0]
    if files:
        names = ", ".join(path.name for path in files[:NAMES_SHOWN])
        raise WorkshopError(f"name one of this folder's files: {names}")
    raise WorkshopError(
        "this folder holds no splats: expected meta.json, or "
        "point_cloud/iteration_N/point_cloud.ply"
    )
