"""cameras.json: where each of a trainer's photographs was taken."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from shared.arrays import Floats, unit
from shared.camera import Camera
from shared.formats.capture import Capture, first_few
from shared.formats.checks import read_json
from shared.pictures import MAX_SIDE_PX
from shared.system.errors import WorkshopError, naming

CAMERAS = "cameras.json"
MAX_BYTES = 64 << 20  # about 150,000 cameras
# The file's columns are right, down, forward; ours are right, up, back.
FLIP = np.array([1, -1, -1])
# Rotations printed to three decimals are still this close to orthonormal.
ROTATION_TOLERANCE = 0.01
# Cameras whose mean up is shorter than this do not agree on one.
MIN_AGREEMENT = 0.1
LARGEST = 1e30  # which still fits a 32-bit float, with room to multiply


@contextmanager
def entry_named(label: str) -> Iterator[None]:
    """Say which of a file's entries lacks a key, or has a wrong value."""
    try:
        yield
    except KeyError as error:
        raise WorkshopError(f"{label} lacks {error}") from error
    except ValueError as error:
        raise WorkshopError(f"{label}: {error}") from error


def read_cameras(path: Path) -> dict[str, Camera]:
    """The cameras by `img_name`, in the file's order."""
    with naming(path):
        return cameras_from(read_json(path, MAX_BYTES))


def cameras_from(entries: object) -> dict[str, Camera]:
    if not isinstance(entries, list) or not entries:
        raise WorkshopError("expected a list of one or more cameras")
    cameras: dict[str, Camera] = {}
    for index, entry in enumerate(entries):
        with entry_named(f"camera {index}"):
            camera, name = camera_from(entry), str(entry["img_name"])
        # A rig's cameras often give their photographs the same names.
        while name in cameras:
            name = f"{name}-{index}"
        cameras[name] = camera
    return cameras


def find_view(cameras: Mapping[str, Camera], name: str | None) -> Camera:
    """The camera called `name`, with or without folder and extension."""
    if name is None:
        return next(iter(cameras.values()))
    if name in cameras:
        return cameras[name]
    for known, camera in cameras.items():
        if name == known.removesuffix(PurePosixPath(known).suffix):
            return camera
    for known, camera in cameras.items():
        if name in (PurePosixPath(known).name, PurePosixPath(known).stem):
            return camera
    known = first_few(list(cameras))
    raise WorkshopError(f"no camera is called {name!r}; it has {known}")


def cameras_up(cameras: Iterable[Camera]) -> Floats | None:
    """People hold cameras upright, so their mean up (3,) is the scene's."""
    return agreed_up([camera.rotation[:, 1] for camera in cameras])


def agreed_up(ups: list[Floats]) -> Floats | None:
    """The mean (3,) of some directions, unless they cancel out."""
    total = np.reshape(ups, (-1, 3)).sum(axis=0)
    agree = np.linalg.norm(total) > MIN_AGREEMENT * len(ups)
    return unit(total) if agree else None


def seen_by(capture: Capture, cameras: dict[str, Camera]) -> Capture:
    """A capture with these cameras, and with the up that they agree on."""
    up = cameras_up(cameras.values())
    capture = replace(capture, cameras=cameras)
    return capture if up is None else capture.with_up(up)


def numbers_in(entry: dict[str, Any], name: str, *shape: int) -> Floats:
    try:
        value = np.array(entry[name], dtype=float)
    except (TypeError, ValueError, OverflowError):
        value = np.array(np.nan)
    if value.shape != shape or not (np.abs(value) <= LARGEST).all():
        kind = "x".join(map(str, shape)) + " numbers" if shape else "a number"
        raise ValueError(f"{name} must be {kind}, not {entry[name]!r:.60}")
    return value


def camera_from(entry: object) -> Camera:
    """One entry of the file. Raises ValueError, or KeyError."""
    if not isinstance(entry, dict):
        raise ValueError("expected an object with a position and a rotation")
    width, height, fx, fy = (
        float(numbers_in(entry, name))
        for name in ("width", "height", "fx", "fy")
    )
    if not all(1 <= n <= MAX_SIDE_PX and n % 1 == 0 for n in (width, height)):
        raise ValueError(f"width and height must be whole, 1 to {MAX_SIDE_PX}")
    if min(fx, fy) <= 0:
        raise ValueError("fx and fy must be positive")
    rotation = numbers_in(entry, "rotation", 3, 3) * FLIP
    skew = np.abs(rotation.T @ rotation - np.eye(3)).max()
    if skew > ROTATION_TOLERANCE or np.linalg.det(rotation) < 0:
        raise ValueError("rotation is not a rotation matrix")
    position = numbers_in(entry, "position", 3)
    camera = Camera(position, rotation, (fx, fy), (int(width), int(height)))
    given = {k: entry[k] for k in ("cx", "cy") if entry.get(k) is not None}
    if not given:
        return camera
    point = {"cx": width / 2, "cy": height / 2} | given
    cx, cy = (float(numbers_in(point, name)) for name in point)
    return replace(camera, principal_px=(cx, cy))
