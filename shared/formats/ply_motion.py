"""The columns by which two trainers make a PLY's splats move."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from shared.arrays import Floats
from shared.camera import Camera
from shared.formats.cameras import FLIP
from shared.formats.capture import MAX_FRAMES, USUAL_FRAMES, Capture
from shared.formats.packing import unit_rotations
from shared.formats.ply_container import Element, Table, columns
from shared.motion import Motion
from shared.splats import Splats
from shared.system.errors import WorkshopError
from shared.transform import sampled

PATH = tuple(f"motion_{n}" for n in range(9))
SPIN = tuple(f"omega_{n}" for n in range(4))
VELOCITY = tuple(f"velocity_{n}" for n in range(3))
# At the origin, looking along +z with -y up.
RIG = Camera(np.zeros(3), np.diag(FLIP), (400.0, 400.0), (640, 480))


@dataclass(frozen=True)
class MovingLayout:
    name: str
    columns: tuple[str, ...]
    motion: Callable[[Table], Motion]
    plain_f_dc: bool = False  # f_dc is the colour itself, and no harmonic
    frame_count: int = USUAL_FRAMES


def moving_layout(vertex: Element, comments: list[str]) -> MovingLayout | None:
    """How these splats move, if they do."""
    if vertex.has("trbf_center") or vertex.has("trbf_scale"):
        layout = _spacetime(vertex)
    elif vertex.has("log_duration") or vertex.has("time", *VELOCITY):
        layout = _free_time(dict(c.partition(" ")[::2] for c in comments))
    else:
        return None
    if missing := [name for name in layout.columns if not vertex.has(name)]:
        raise WorkshopError(
            f"its splats move, but this {layout.name} lacks the columns "
            + ", ".join(missing)
        )
    return layout


def spacetime_motion(
    moments: Floats, widths: Floats, paths: Floats, spins: Floats
) -> Motion:
    """Spacetime Gaussians fade by exp(-(elapsed / width)²), with no half."""
    durations = abs(widths.astype("f4")) / math.sqrt(2)
    return Motion(moments, durations, paths.reshape(-1, 3, 3), spins)


def set_moving(splats: Splats, quaternions: Floats, motion: Motion) -> Splats:
    """Give them a motion, and their quaternions (N, 4) as they were stored.

    A file's spin adds to the quaternion before that is normalised. Given
    both, `Splats` divides them by the same length.
    """
    bad = np.isnan(unit_rotations(quaternions))
    quaternions = np.where(bad, np.float32(np.nan), quaternions)
    return replace(splats, rotations=quaternions, motion=motion)


def seen_from_the_rig(capture: Capture) -> Capture:
    """Add a first camera at the origin, if the scene lies in front of it.

    That is where the rig of cameras that filmed it usually stood. A scene
    that was filmed from one side is only streaks from any other.
    """
    x, y, z = sampled(capture.splats.centers).T
    if capture.splats.origin.any() or np.mean(np.hypot(x, y) < z) < 0.5:
        return capture
    capture = replace(capture, cameras={"rig": RIG} | capture.cameras)
    return capture.with_notes("the camera 'rig', at the origin, is a guess")


def _spacetime(vertex: Element) -> MovingLayout:
    if vertex.has("f_dc_3"):
        raise WorkshopError(
            "this is the full model of Spacetime Gaussians, whose colours "
            "only its network can work out: train the lite model"
        )

    def motion(rows: Table) -> Motion:
        widths = np.exp(rows["trbf_scale"].astype("f4"))
        paths, spins = columns(rows, PATH), columns(rows, SPIN)
        return spacetime_motion(rows["trbf_center"], widths, paths, spins)

    names = ("trbf_center", "trbf_scale", *PATH, *SPIN)
    return MovingLayout("Spacetime Gaussians PLY", names, motion, True)


def _free_time(hints: dict[str, str]) -> MovingLayout:
    for name, known in (("ftgs_version", "1"), ("time_units", "normalized")):
        if hints.get(name, known) != known:
            raise WorkshopError(
                f"its {name} is {hints[name]!r:.40}, and we read only {known}"
            )
    frames = hints.get("n_frames", "")
    count = int(frames) if re.fullmatch("[0-9]{1,9}", frames) else 0
    # A model that was trained without velocities still stores some.
    used = np.float32(hints.get("use_velocity") != "0")

    def motion(rows: Table) -> Motion:
        durations = np.exp(rows["log_duration"].astype("f4"))
        velocities = used * columns(rows, VELOCITY)
        return Motion(rows["time"], durations, velocities[:, None])

    return MovingLayout(
        "FreeTimeGS PLY",
        ("time", "log_duration", *VELOCITY),
        motion,
        frame_count=count if 2 <= count <= MAX_FRAMES else USUAL_FRAMES,
    )
