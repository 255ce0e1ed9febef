"""Points for a dataset that has none: a fog where the cameras look."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from shared.arrays import Floats
from shared.camera import Camera
from shared.fit.dataset import Photo, pixels_of
from shared.system.errors import WorkshopError

COUNT = 100_000  # the custom for NeRF-synthetic
DEPTHS = (0.5, 1.5)  # times the distance to what the cameras look at
# The cameras' axes point at one place only if their directions differ by this
# much. It is the square of the sine of about 3°.
LEAST_SPREAD = 0.003
# If they are nearer to parallel, the scene is guessed to be this many times as
# far away as the cameras are from their middle.
FAR_SPREADS = 4
CARVERS = 24  # the most photographs that cut the fog to an object's shape
FEWEST_KEPT = 100  # if the cutting leaves fewer points, it is not trusted


def subject_distance(cameras: Sequence[Camera]) -> float:
    """How far ahead the point is that lies nearest to all their axes."""
    positions = np.array([camera.position for camera in cameras])
    positions -= positions.mean(axis=0)
    ahead = np.array([-camera.rotation[:, 2] for camera in cameras])
    across = np.eye(3) - ahead[:, :, None] * ahead[:, None, :]
    if np.linalg.eigvalsh(across.mean(axis=0))[0] > LEAST_SPREAD:
        pull = np.einsum("nij,nj->i", across, positions)
        subject = np.linalg.solve(across.sum(axis=0), pull)
        if (depth := np.median(np.vecdot(subject - positions, ahead))) > 0:
            return float(depth)
    return FAR_SPREADS * float(np.linalg.norm(positions, axis=1).mean()) or 1.0


def _behind_pixels(
    photo: Photo, count: int, distance: float, rng: Generator
) -> Floats:
    """Places and colours (M, 6) on the rays of some pixels that are solid."""
    camera = photo.camera
    places_px = rng.uniform(0, camera.size, (count, 2))
    column, row = places_px.astype(int).T
    pixels = photo.picture[row, column] / 255
    x, y = ((places_px - camera.principal_px) / camera.focal_px).T
    rays = np.column_stack([x, -y, -np.ones(count)]) @ camera.rotation.T
    depths = distance * rng.uniform(*DEPTHS, (count, 1))
    solid = (pixels[:, 3:] > 0).all(axis=1)
    if photo.mask is not None:
        solid &= photo.mask[row, column]
    return np.hstack([camera.position + depths * rays, pixels[:, :3]])[solid]


def _carved(fog: Floats, photos: Sequence[Photo]) -> Floats:
    """Without what a photograph shows to be empty, by seeing through it."""
    for photo in photos:
        inside, (column, row) = pixels_of(fog[:, :3], photo.camera)
        empty = np.zeros(len(fog), bool)
        empty[inside] = photo.picture[row, column, 3] == 0
        fog = fog[~empty]
    return fog


def random_points(
    photos: Sequence[Photo], seed: int = 0
) -> tuple[Floats, Floats]:
    """Up to `COUNT` places (N, 3), with their pixels' colours (N, 3)."""
    rng = np.random.default_rng(seed)
    distance = subject_distance([photo.camera for photo in photos])
    clear = [photo for photo in photos if photo.picture.shape[2] == 4]
    # Most of those around an object are lost, so start with more.
    count = 1 + (8 if clear else 1) * COUNT // len(photos)
    fog = np.vstack([_behind_pixels(p, count, distance, rng) for p in photos])
    if len(fog) < FEWEST_KEPT:
        raise WorkshopError("its photographs are all transparent, or masked")
    carved = _carved(fog, clear[:: 1 + len(clear) // CARVERS])
    fog = rng.permutation(carved if len(carved) >= FEWEST_KEPT else fog)
    return fog[:COUNT, :3], fog[:COUNT, 3:].astype(np.float32)
