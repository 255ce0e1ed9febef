"""A folder of splat files: a trainer's output, or the frames of a film."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from shared.formats import table
from shared.formats.capture import MAX_FRAMES, Capture, first_few
from shared.formats.checks import require_at_most
from shared.system.errors import WorkshopError

# Where trainers save as they go. The star is the step's number.
CHECKPOINTS = (
    "point_cloud/iteration_*/point_cloud.ply",  # the original
    "iteration_*/point_cloud.ply",
    "ply/point_cloud_*.ply",  # gsplat
    "point_cloud_*.ply",
    "export_*.ply",  # Brush
)
POINT_CLOUDS = ("input.ply", "points3D.ply")  # what training starts from
OFTEN_MESHES = (".glb", ".gltf")  # so they count only if nothing else does
NUMBERED = re.compile(r"(.*?)([0-9]{1,18})([^0-9]*)", re.DOTALL)
# A film's numbers go up by 1, or by a few if frames were skipped. A trainer
# saves hundreds of steps apart.
MAX_STRIDE = 10


def last_checkpoint(folder: Path) -> Path | None:
    for pattern in CHECKPOINTS:
        numbered = re.escape(pattern).replace(r"\*", "([0-9]+)") + "$"
        steps = {
            int(match[1]): path
            for path in folder.glob(pattern)
            if (match := re.search(numbered, path.as_posix()))
        }
        if steps:
            return steps[max(steps)]
    return None


def find_splats(folder: Path) -> Path | dict[int, Path]:
    """A film's frames, the last step's file, or the only splat file."""
    files = sorted(filter(_may_hold_splats, folder.iterdir()))
    files = [f for f in files if f.suffix.lower() not in OFTEN_MESHES] or files
    frames, checkpoint = numbered_frames(files), last_checkpoint(folder)
    if checkpoint and checkpoint not in frames.values():
        return checkpoint
    if frames:
        return frames
    if len(files) == 1:
        return files[0]
    if files:
        names = first_few([path.name for path in files])
        raise WorkshopError(f"name one of this folder's files: {names}")
    raise WorkshopError(
        "this folder holds no splats: expected a splat file, meta.json, or "
        "point_cloud/iteration_N/point_cloud.ply"
    )


def _may_hold_splats(path: Path) -> bool:
    return (
        path.name.lower().endswith(table.ENDINGS)
        and path.name not in POINT_CLOUDS
        # macOS leaves ._NAME beside each file on a stick or in a zip.
        and not path.name.startswith(".")
        and (path.is_file() or table.index_file(path) is not None)
    )


def numbered_frames(files: list[Path]) -> dict[int, Path]:
    """By rising number, if exactly one series of names is that of a film."""
    series: dict[tuple[str, str], list[tuple[int, Path]]] = {}
    for path in files:
        if match := NUMBERED.fullmatch(path.name):
            members = series.setdefault((match[1], match[3]), [])
            members.append((int(match[2]), path))
    films = [sorted(members) for members in series.values() if members[1:]]
    if len(films) != 1:
        return {}
    strides = np.diff([number for number, _ in films[0]])
    is_film = strides.all() and np.median(strides) <= MAX_STRIDE
    return dict(films[0]) if is_film else {}


class Player:
    """Holds one frame, and reads the next while frames are taken in turn."""

    def __init__(self, paths: list[Path], read: Callable[[Path], Capture]):
        self.paths, self.read = paths, read
        self._thread = ThreadPoolExecutor(1)
        self._held: dict[int, Future[Capture]] = {}
        self._last = 0

    def frame(self, number: int) -> Capture:
        if number != self._last or not self._held:
            count = len(self.paths)
            wanted = [number]
            if number == (self._last + 1) % count:
                wanted.append((number + 1) % count)
            self._held = {
                n: self._held.get(n) or self._start(n) for n in wanted
            }
            self._last = number
        capture = self._held[number].result()
        if capture.splats.motion:
            raise WorkshopError(
                f"{self.paths[number]} moves by itself, so it is no frame of "
                "a sequence: name one file"
            )
        return capture

    def _start(self, number: int) -> Future[Capture]:
        return self._thread.submit(self.read, self.paths[number])


def read_sequence(
    frames: dict[int, Path], read: Callable[[Path], Capture]
) -> Capture:
    """Read the first frame. The others are read when they are asked for."""
    require_at_most(MAX_FRAMES, len(frames), "frames")
    player = Player(list(frames.values()), read)
    first = player.frame(0)
    capture = replace(
        first,
        format=f"sequence of {first.format}",
        frame_count=len(frames),
        read_frame=lambda number: player.frame(number).splats,
    )
    numbers = list(frames)
    strides = np.diff(numbers)
    if (gaps := np.flatnonzero(strides > strides.min())).size:
        after = frames[numbers[gaps[0]]].name
        return capture.with_notes(f"frames are missing, first after {after!r}")
    return capture
