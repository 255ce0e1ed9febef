"""Photographs of the built-in island, taken without OpenGL."""

from dataclasses import replace

import numpy as np

from shared.arrays import Bytes, Size
from shared.camera import Camera
from shared.fit.cpu.picture import whole_picture
from shared.fit.dataset import GREY, Dataset, Photo
from shared.formats.capture import TRAINERS_UP, axis_vector
from shared.scenes.framing import opening_orbit
from shared.scenes.island import island
from shared.screen import Ellipses, to_ellipses
from shared.splats import Splats
from shared.system.progress import progress_bar
from shared.system.threads import threaded_map

VIEWS, SIZE = 24, (320, 240)
PITCHES_DEG = (12.0, 55.0)
GOLDEN_ANGLE_DEG = 137.5  # steps of this never fall in line
POINTS = 2000  # enough to fill the box with fog
THREADS = 2  # much of the work is small arrays, which hold Python's lock


def photograph(splats: Splats, camera: Camera) -> Bytes:
    center_px, *rest = to_ellipses(splats, camera)
    ellipses = Ellipses(center_px.astype(np.float32), *rest)
    return whole_picture(ellipses, camera.size)


def island_dataset(
    views: int = VIEWS, size: Size = SIZE, count: int = POINTS
) -> Dataset:
    """Views from all round, and grey points at random in the island's box."""
    splats = island()
    orbit = opening_orbit(splats, axis_vector(TRAINERS_UP), size)

    def take(n: int) -> Photo:
        yaw = orbit.yaw + (n - 1) * GOLDEN_ANGLE_DEG  # view 0 is held out
        pitch = float(np.interp(n, (0, views), PITCHES_DEG))
        camera = replace(orbit, yaw=yaw, pitch=pitch).camera(size)
        return Photo(f"view {n}", camera, photograph(splats, camera))

    photos = []
    with progress_bar("Photographing", views, "views") as bar:
        for photo in threaded_map(take, range(views), THREADS):
            photos.append(photo)
            bar.update(1)
    box = splats.centers.min(axis=0), splats.centers.max(axis=0)
    points = np.random.default_rng(0).uniform(*box, (count, 3))
    return Dataset(photos, points, np.full_like(points, GREY))
