"""A COLMAP model: cameras, images and points3D, as .bin or as .txt.

COLMAP's "camera" is a lens and a picture's size, which photographs may share.
Its "image" is one photograph's pose: world to camera, with y down.
"""

import os
import struct
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from shared.arrays import Floats
from shared.formats.cameras import camera_from, entry_named, numbers_in
from shared.formats.datasets.lenses import lens_from
from shared.formats.datasets.views import View, by_name, require_view_count
from shared.quaternion import rotation_matrix
from shared.system.errors import WorkshopError, naming

SUFFIXES = (".bin", ".txt")
MAX_POINTS = 20_000_000
MAX_NAME_BYTES = 4096
MAX_LINE_CHARS = 1 << 26  # a line lists a million of a photograph's features
# In the order of their numbers, with the parameters of those that we read.
# d1 to d3 are COLMAP's k4 to k6, which divide.
MODELS = {
    "SIMPLE_PINHOLE": "f cx cy",
    "PINHOLE": "fx fy cx cy",
    "SIMPLE_RADIAL": "f cx cy k1",
    "RADIAL": "f cx cy k1 k2",
    "OPENCV": "fx fy cx cy k1 k2 p1 p2",
    "OPENCV_FISHEYE": "fx fy cx cy k1 k2 k3 k4",
    "FULL_OPENCV": "fx fy cx cy k1 k2 p1 p2 k3 d1 d2 d3",
    "FOV": "",
    "SIMPLE_RADIAL_FISHEYE": "f cx cy k1",
    "RADIAL_FISHEYE": "f cx cy k1 k2",
    "THIN_PRISM_FISHEYE": "",
    "RAD_TAN_THIN_PRISM_FISHEYE": "",
    "SIMPLE_DIVISION": "",
    "DIVISION": "",
    "SIMPLE_FISHEYE": "f cx cy",
    "FISHEYE": "fx fy cx cy",
    "EUCM": "",
    "EQUIRECTANGULAR": "",
}
POINT = np.dtype(
    [
        ("id", "<u8"),
        ("place", "<f8", 3),
        ("color", "u1", 3),
        ("error", "<f8"),
        ("track_length", "<u8"),
    ]
)
FEATURE_BYTES, TRACK_ENTRY_BYTES = 24, 8  # of the lists that we pass over
CUT_OFF = "it is cut off, or is not COLMAP's"


class Intrinsics(NamedTuple):
    model: str
    width: int
    height: int
    parameters: Sequence[float]


class Pose(NamedTuple):
    name: str
    camera_id: int
    numbers: Sequence[float]  # a quaternion, wxyz, and a translation


def model_files(folder: Path) -> list[Path]:
    """Its cameras, its images and any points; none if it holds no model."""
    for suffix in SUFFIXES:
        paths = [folder / f"{stem}{suffix}" for stem in ("cameras", "images")]
        if all(map(Path.is_file, paths)):
            points = folder / f"points3D{suffix}", folder / "points3D.ply"
            return paths + [path for path in points if path.is_file()][:1]
    return []


def parameters_of(model: str) -> list[str]:
    """Their names. A lens that we cannot undistort is refused."""
    if not MODELS.get(model):
        raise WorkshopError(
            f"we cannot undistort its lens, {model!r:.40}: expected a "
            "pinhole, radial, OpenCV or plain fisheye one. For most others, "
            "`colmap image_undistorter` writes a folder that we read"
        )
    return MODELS[model].split()


def read_views(cameras: Path, images: Path) -> list[View]:
    binary = cameras.suffix == ".bin"
    with naming(cameras):
        lenses = dict((_cameras_bin if binary else _cameras_txt)(cameras))
    with naming(images):
        poses = list((_images_bin if binary else _images_txt)(images))
        require_view_count(len(poses))
    views = []
    with naming(images.parent):
        for pose in poses:
            with entry_named(f"the camera of {pose.name!r}"):
                if pose.camera_id not in lenses:
                    raise ValueError(f"{cameras.name} has no {pose.camera_id}")
                views.append(_view(pose, lenses[pose.camera_id]))
        return by_name(views)


def _view(pose: Pose, intrinsics: Intrinsics) -> View:
    model, width, height, parameters = intrinsics
    names = parameters_of(model)
    given = {"pose": pose.numbers, "parameters": parameters}
    values = numbers_in(given, "parameters", len(names)).tolist()
    terms = dict(zip(names, values, strict=True))
    quaternion, translation = np.split(numbers_in(given, "pose", 7), [4])
    if not (length := np.linalg.norm(quaternion)):
        raise ValueError("its quaternion is 0")
    to_world = rotation_matrix(quaternion / length).T
    entry = {
        "width": width,
        "height": height,
        "fx": terms.get("f"),
        "fy": terms.get("f"),
        "position": -to_world @ translation,
        "rotation": to_world,
    }
    lens = lens_from(terms, fisheye="FISHEYE" in model)
    return View(pose.name, camera_from(entry | terms), lens)


def read_points(path: Path) -> tuple[Floats, Floats]:
    """Places (N, 3) and colours (N, 3)."""
    read = _points_bin if path.suffix == ".bin" else _points_txt
    places, colors = read(path)
    return places, (colors / 255).astype(np.float32)


def _require_point_count(count: int) -> None:
    if count > MAX_POINTS:
        raise WorkshopError(f"expected at most {MAX_POINTS:,} points")


class _Binary:
    """A count and then that many records, none of which may pass the end."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream, self.left = stream, os.fstat(stream.fileno()).st_size
        (self.count,) = self.unpack("Q")

    def _spend(self, size: int) -> int:
        self.left -= size
        if self.left < 0:
            raise WorkshopError(CUT_OFF)
        return size

    def read(self, size: int) -> bytes:
        return self.stream.read(self._spend(size))

    def skip(self, size: int) -> None:
        self.stream.seek(self._spend(size), os.SEEK_CUR)

    def unpack(self, kinds: str) -> tuple[Any, ...]:
        layout = struct.Struct(f"<{kinds}")
        return layout.unpack(self.read(layout.size))

    def name(self) -> str:
        name = bytearray()
        while (letter := self.read(1)) != b"\0":
            name += letter
            if len(name) > MAX_NAME_BYTES:
                raise WorkshopError(f"a name is at most {MAX_NAME_BYTES:,} B")
        return name.decode(errors="surrogateescape")


def _cameras_bin(path: Path) -> Iterator[tuple[int, Intrinsics]]:
    models = dict(enumerate(MODELS))
    with path.open("rb") as stream:
        file = _Binary(stream)
        for _ in range(file.count):
            camera_id, number, width, height = file.unpack("IiQQ")
            model = models.get(number, f"number {number}")
            parameters = file.unpack("d" * len(parameters_of(model)))
            yield camera_id, Intrinsics(model, width, height, parameters)


def _images_bin(path: Path) -> Iterator[Pose]:
    with path.open("rb") as stream:
        file = _Binary(stream)
        require_view_count(file.count)
        for _ in range(file.count):
            _, *numbers, camera_id = file.unpack("I7dI")
            yield Pose(file.name(), camera_id, numbers)
            file.skip(FEATURE_BYTES * file.unpack("Q")[0])


def _points_bin(path: Path) -> tuple[Floats, Floats]:
    records = bytearray()
    with path.open("rb") as stream:
        file = _Binary(stream)
        _require_point_count(file.count)
        for _ in range(file.count):
            records += file.read(POINT.itemsize)
            track_length = int.from_bytes(records[-8:], "little")
            file.skip(TRACK_ENTRY_BYTES * track_length)
    points = np.frombuffer(records, POINT)
    return points["place"], points["color"].astype(float)


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that is no comment, and what to call it in a message."""
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as stream:
        lines = iter(lambda: stream.readline(MAX_LINE_CHARS), "")
        for number, line in enumerate(lines, 1):
            if len(line) == MAX_LINE_CHARS:
                raise WorkshopError(f"line {number} is too long")
            if not line.lstrip().startswith("#"):
                yield f"line {number}", line.strip()


def _fields(line: str, expected: str) -> list[str]:
    """As many as `expected` names. The last has the rest of the line."""
    count = len(expected.split())
    fields = line.split(maxsplit=count - 1)
    if len(fields) < count:
        raise ValueError(f"expected {expected}")
    return fields


def _cameras_txt(path: Path) -> Iterator[tuple[int, Intrinsics]]:
    for label, line in _lines(path):
        if line:
            with entry_named(label):
                camera_id, model, width, height, rest = _fields(
                    line, "CAMERA_ID MODEL WIDTH HEIGHT PARAMS"
                )
                parameters_of(model)
                values = list(map(float, rest.split()))
                size = int(width), int(height)
                yield int(camera_id), Intrinsics(model, *size, values)


def _lists_features(line: str) -> bool:
    """Features are X Y ID, over and over. A pose has ten fields."""
    last = line.rsplit(maxsplit=1)[-1]
    return last.lstrip("-").isdigit() and len(line.split(maxsplit=10)) != 10


def _images_txt(path: Path) -> Iterator[Pose]:
    features_next = False
    for label, line in _lines(path):
        # A pose's next line lists its features, but people leave it out.
        if not line or (features_next and _lists_features(line)):
            features_next = False
            continue
        with entry_named(label):
            _, *numbers, camera_id, name = _fields(
                line, "IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME"
            )
            yield Pose(name, int(camera_id), list(map(float, numbers)))
        features_next = True


def _points_txt(path: Path) -> tuple[Floats, Floats]:
    values = array("d")
    for label, line in _lines(path):
        if line:
            with entry_named(label):
                fields = _fields(line, "POINT3D_ID X Y Z R G B ERROR")
                values.extend(map(float, fields[1:7]))
            _require_point_count(len(values) // 6)
    table = np.reshape(values, (-1, 6))
    return table[:, :3], table[:, 3:]
