"""Tell how a dataset is laid out, and read its cameras and points."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from shared.arrays import Color, Floats
from shared.camera import Camera
from shared.fit.dataset import GREY
from shared.formats.cameras import CAMERAS, MAX_BYTES, cameras_from
from shared.formats.checks import read_json
from shared.formats.datasets import colmap
from shared.formats.datasets.image_files import find_files, plain_photographs
from shared.formats.datasets.posing import (
    find_cameras,
    kept_model,
    placed_notes,
)
from shared.formats.datasets.transforms import views_from
from shared.formats.datasets.views import Layout, View
from shared.formats.ply import CENTER, PLAIN_COLOR, colors_of
from shared.formats.ply_container import columns, open_ply
from shared.system.errors import WorkshopError, naming

TRANSFORMS = "transforms.json"
TRAIN, TEST = "transforms_train.json", "transforms_test.json"
POINTS = "points3D.ply"
# Where a COLMAP model may be: the mapper numbers its models, and the
# undistorter does not.
MODEL_FOLDERS = ("", "[0-9]/", "sparse/", "sparse/*/")
NERFSTUDIO_MODELS = "colmap/sparse/*/"  # its transforms.json is made from one
MODEL_PARTS = ("cameras.bin", "images.bin", "cameras.txt", "images.txt")
WHOLE_MODEL = (
    "a COLMAP model needs both cameras and images, as .bin or as .txt"
)
WHITE: Color = (1.0, 1.0, 1.0)
EXPECTED = (
    f"expected photographs, a COLMAP model in sparse/, a {TRANSFORMS}, a "
    f"{TRAIN} or a {CAMERAS}"
)


def cameras_at(path: Path) -> dict[str, Camera]:
    """By name: the pinholes that a dataset's splats are trained through."""
    return {view.name: view.camera for view in read_layout(path).views}


def read_layout(path: Path, *, may_pose: bool = False) -> Layout:
    """From a dataset's folder, a model's folder, or one file of cameras.

    Finding plain photographs' cameras takes minutes, so it needs `may_pose`.
    """
    if path.is_dir():
        return _stated_layout(path) or _found_layout(path, may_pose)
    if path.suffix not in colmap.SUFFIXES:
        return _json_layout(path)
    if path.is_file() and colmap.model_files(path.parent):
        return _model_layout(path.parent, path.parent)
    raise WorkshopError(f"{path}: {WHOLE_MODEL}")


def _stated_layout(folder: Path) -> Layout | None:
    """The first kind that the folder holds, if any."""
    if (folder / CAMERAS).is_file():
        return _json_layout(folder / CAMERAS)
    if layout := _best_model(folder, MODEL_FOLDERS):
        return layout
    if (folder / TRANSFORMS).is_file():
        return _json_layout(folder / TRANSFORMS)
    if (folder / TRAIN).is_file():
        return _synthetic_layout(folder)
    return _best_model(folder, [NERFSTUDIO_MODELS])


def _best_model(folder: Path, patterns: Sequence[str]) -> Layout | None:
    """Photographs that COLMAP could not join up make several models."""
    places = {
        path.parent
        for pattern, part in product(patterns, MODEL_PARTS)
        for path in folder.glob(pattern + part)
    }
    models = sorted(filter(colmap.model_files, places))
    if places and not models:
        raise WorkshopError(f"{min(places)}: {WHOLE_MODEL}")
    layouts = [_model_layout(model, folder) for model in models]
    best = max(layouts, key=lambda layout: len(layout.views), default=None)
    if best is None or len(layouts) == 1:
        return best
    note = f"of {len(layouts)} models, {best.source} is the largest"
    return replace(best, notes=[note])


def _found_layout(folder: Path, may_pose: bool) -> Layout:
    """Plain photographs, with the cameras that COLMAP finds or once found."""
    photographs = plain_photographs(folder)
    if not photographs:
        raise WorkshopError(f"{folder}: {EXPECTED}")
    model = kept_model(photographs)
    if not colmap.model_files(model):
        if not may_pose:
            raise WorkshopError(
                f"{folder}: it holds no cameras; training on it finds them, "
                "and they are kept until a picture is added, removed or edited"
            )
        find_cameras(folder, photographs, model)
    layout = _model_layout(model, folder)
    return replace(
        layout,
        views=[replace(view, upright=True) for view in layout.views],
        files=[*layout.files, *photographs.values()],
        notes=placed_notes([view.name for view in layout.views], photographs),
    )


def _model_layout(model: Path, folder: Path) -> Layout:
    cameras, images, *points = files = colmap.model_files(model)
    views = colmap.read_views(cameras, images)
    return Layout(model, folder, views, points[0] if points else None, files)


def _json_layout(path: Path) -> Layout:
    folder, wanted, notes = path.parent, POINTS, []
    with naming(path):
        document = read_json(path, MAX_BYTES)
        if isinstance(document, dict):
            views = views_from(document, folder)
            wanted = str(document.get("ply_file_path") or POINTS)
        else:
            views = [View(*item) for item in cameras_from(document).items()]
    points = folder / POINTS if (folder / POINTS).is_file() else None
    if wanted != POINTS:
        points = find_files(folder, [wanted]).get(wanted)
        notes = [] if points else [f"its points, {wanted!r}, are missing"]
    files = [path, points] if points else [path]
    return Layout(path, folder, views, points, files, notes=notes)


def _synthetic_layout(folder: Path) -> Layout:
    layout = replace(_json_layout(folder / TRAIN), background=WHITE)
    if not (folder / TEST).is_file():
        return layout
    test = _json_layout(folder / TEST)
    names = frozenset(view.name for view in test.views)
    views = [view for view in layout.views if view.name not in names]
    if not views:  # some tools write the same frames to both
        return layout
    return replace(
        layout,
        views=[*views, *test.views],
        files=[*layout.files, *test.files],
        test_names=names,
    )


def read_points(path: Path | None) -> tuple[Floats, Floats]:
    """The finite points' places (N, 3), in 64 bits, and colours (N, 3)."""
    if path is None:
        return np.empty((0, 3)), np.empty((0, 3), np.float32)
    read = (
        colmap.read_points if path.suffix in colmap.SUFFIXES else _ply_points
    )
    with naming(path), np.errstate(all="ignore"):
        points, colors = read(path)
        usable = np.isfinite(points.astype(np.float32) + colors).all(axis=1)
    return points[usable], np.clip(colors[usable], 0, 1)


def _ply_points(path: Path) -> tuple[Floats, Floats]:
    with path.open("rb") as stream:
        vertex = open_ply(stream).elements.get("vertex")
        if vertex is None or not vertex.has(*CENTER):
            raise WorkshopError("expected points with x, y and z")
        rows = vertex.whole()
        points = columns(rows, CENTER, "f8")
        if vertex.has(*PLAIN_COLOR):
            return points, colors_of(rows, plain=True)
        return points, np.full_like(points, GREY, np.float32)
