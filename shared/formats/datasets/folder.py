"""Read a folder of posed photographs, in any layout, ready to train on."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil

from shared.arrays import Floats
from shared.camera import Camera
from shared.fit.dataset import Dataset, Photo, pixels_of
from shared.fit.random_points import random_points
from shared.formats.capture import first_few
from shared.formats.datasets.decoding import in_threads
from shared.formats.datasets.image_files import find_masks, find_photographs
from shared.formats.datasets.layouts import read_layout, read_points
from shared.formats.datasets.photographs import (
    LONGEST_PX,
    Reading,
    as_posed,
    read_photograph,
)
from shared.formats.datasets.views import Layout, View
from shared.scenes.framing import NEAR
from shared.system.errors import WorkshopError, naming

FEWEST_POINTS = 4  # each takes its size from three neighbours
SIZING_COUNT = 8  # photographs enough to tell how large they all are
MEMORY_SHARE = 0.75  # the most that they may take; the rest is for training
SAMPLE_COUNT = 2000  # points enough to tell what a camera sees
# This many camera distances from the origin, a 32-bit position can no longer
# take the last and smallest steps of training.
FAR_DISTANCES = 100
# Cameras in a room have as many points behind them as in view. With this many
# times more behind them, they face the wrong way.
BACKWARDS = 4
# Half a turn about a camera's right: OpenGL's axes, mistaken for OpenCV's.
ABOUT_FACE = np.array([1, -1, -1])


def read_dataset(
    folder: Path, longest_px: int = LONGEST_PX, *, hold_out: bool = True
) -> Dataset:
    """Undistorted photographs of at most `longest_px` a side, and points.

    Without `hold_out` all are for training, but a test set is not read.
    """
    if not folder.is_dir():
        raise WorkshopError(f"{folder}: expected a folder of photographs")
    layout = read_layout(folder, may_pose=True)
    if not hold_out:
        rest = [
            v for v in layout.views if v.name not in (layout.test_names or ())
        ]
        layout = replace(layout, views=rest, test_names=frozenset())
    paths, notes = photographs_of(layout)
    views = [view for view in layout.views if view.name in paths]
    masks = find_masks(layout.folder, views)
    points, colors = read_points(layout.points)
    some = slice(None, None, 1 + len(points) // SAMPLE_COUNT)
    if has_points := len(points) >= FEWEST_POINTS:
        with naming(layout.source):
            cameras = {view.name: view.camera for view in views}
            notes += require_facing(cameras, points[some])
    readings = read_photographs(views, paths, masks, longest_px)
    if shrunk := sum(reading.shrunk for reading in readings):
        notes.append(
            f"{shrunk} photographs were shrunk to {longest_px} pixels a side, "
            "for training and for the score"
        )
    if masks:
        notes.append(f"{len(masks)} photographs have masks")
    photos, blanks = without_blanks(
        as_posed(readings, points[some], colors[some])
    )
    files = [*layout.files, *paths.values(), *masks.values()]
    dataset = Dataset(
        photos,
        points,
        colors,
        files,
        notes + blanks,
        background=layout.background,
        test_names=layout.test_names,
    )
    with naming(layout.source):
        if not dataset.training:
            raise WorkshopError(
                f"of {len(photos)} usable photographs, all are held out, "
                "which leaves none to train on"
            )
        return ready_to_train(
            dataset if has_points else with_random_points(dataset)
        )


def photographs_of(layout: Layout) -> tuple[dict[str, Path], list[str]]:
    """The files of the views that have one, and what to tell the user."""
    names = [view.name for view in layout.views]
    paths = find_photographs(layout.folder, names)
    notes = list(layout.notes)
    if missing := [name for name in names if name not in paths]:
        lack = (
            f"{len(missing)} of the {len(names)} photographs in "
            f"{layout.source.name} are missing"
        )
        if not paths:
            raise WorkshopError(
                f"{layout.folder}: {lack}: {first_few(missing)}. They belong "
                "in images/"
            )
        notes.append(f"{lack}, and are left out: {first_few(missing)}")
    return paths, notes


def read_photographs(
    views: list[View],
    paths: Mapping[str, Path],
    masks: Mapping[str, Path],
    longest_px: int,
) -> list[Reading]:
    def read(view: View) -> Reading:
        name = view.name
        return read_photograph(view, paths[name], masks.get(name), longest_px)

    readings, memory = [], psutil.virtual_memory().total
    for reading in in_threads("Reading", read, views):
        readings.append(reading)
        # Judge by the first few, so that nobody waits for a refusal.
        if len(readings) == SIZING_COUNT:
            each = np.mean([r.photo.picture.nbytes for r in readings])
            if each * len(views) > MEMORY_SHARE * memory:
                raise WorkshopError(
                    f"{len(views):,} photographs would take "
                    f"{each * len(views) / 1e9:.1f} GB of this computer's "
                    f"{memory / 1e9:.1f} GB: use fewer, or smaller ones"
                )
    return readings


def without_blanks(photos: list[Photo]) -> tuple[list[Photo], list[str]]:
    """Leave out those with no pixel that counts, and say so."""
    blank = [p.name for p in photos if p.mask is not None and not p.mask.any()]
    note = f"no pixel counts in {first_few(blank)}, so they are left out"
    return [p for p in photos if p.name not in blank], [note] if blank else []


def with_random_points(dataset: Dataset) -> Dataset:
    points, colors = random_points(dataset.training)
    note = f"it has no points, so {len(points):,} were placed at random"
    return replace(
        dataset,
        points=points,
        colors=colors,
        notes=[*dataset.notes, note],
        random_points=True,
    )


def require_facing(cameras: Mapping[str, Camera], points: Floats) -> list[str]:
    """Refuse cameras that look away from the points; note the odd one."""

    def in_view(camera: Camera) -> int:
        return int(pixels_of(points, camera)[0].sum())

    ahead = {name: in_view(camera) for name, camera in cameras.items()}
    behind = sum(
        in_view(replace(camera, rotation=camera.rotation * ABOUT_FACE))
        for camera in cameras.values()
    )
    if behind > BACKWARDS * sum(ahead.values()):
        raise WorkshopError(
            "the cameras face away from the points. Each rotation's columns "
            "must be right, down and forward: if they are right, up and "
            "back, as in OpenGL, negate the last two"
        )
    blind = [name for name, count in ahead.items() if count == 0]
    if 2 * len(blind) > len(cameras):
        raise WorkshopError(
            f"{len(blind)} of the {len(cameras)} cameras face away from every "
            "point. Each position and rotation must be camera to world, in "
            "the points' own coordinates"
        )
    return [f"no point is in view of {first_few(blind)}"] if blind else []


def ready_to_train(dataset: Dataset) -> Dataset:
    """In 32 bits about a nearby origin, with a near plane to suit its unit."""
    distance = dataset.distance
    if not distance > 0:
        raise WorkshopError("the points lie on the cameras")
    middle = np.median(dataset.points, axis=0)
    far = np.abs(middle).max() > FAR_DISTANCES * distance
    origin = middle if far else np.zeros(3)

    def moved(camera: Camera) -> Camera:
        return replace(camera.relative_to(origin), near=NEAR * distance)

    return replace(
        dataset,
        photos=[replace(p, camera=moved(p.camera)) for p in dataset.photos],
        points=(dataset.points - origin).astype(np.float32),
        origin=origin,
    )
