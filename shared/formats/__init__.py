"""Files in, `Splats` out, and back. Every conversion happens here, once."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from shared.formats import table
from shared.formats.blocks import usable
from shared.formats.cameras import CAMERAS, read_cameras, seen_by
from shared.formats.capture import UP_GUESS, Capture, axis_vector, nearest_axis
from shared.formats.checks import require_count
from shared.formats.folders import find_splats, read_sequence
from shared.formats.placing import turned_up
from shared.formats.precision import (
    with_precision_note,
    without_needless_origin,
)
from shared.splats import Splats
from shared.system.errors import WorkshopError, naming


def read_capture(path: Path) -> Capture:
    """Read a splat file or folder, telling its format by its content."""
    # Overflow and 0/0 are how bad rows show: they are dropped as they come.
    with naming(path), np.errstate(all="ignore"):
        file = table.index_file(path) if path.is_dir() else path
        if file:
            return with_precision_note(table.reader_for(file)(file))
        inside = find_splats(path)
    if isinstance(inside, Path):
        capture = read_capture(inside).with_notes(f"read {inside}")
    else:
        capture = read_sequence(inside, read_capture)
    if (path / CAMERAS).is_file():
        capture = seen_by(capture, read_cameras(path / CAMERAS))
    return capture


def write_capture(
    scene: Capture | Splats, path: Path, *, may_turn: bool = True
) -> list[str]:
    """Write the format that `path` ends in, and return what it did not keep.

    A capture is turned if nothing else keeps it upright. Bare splats have no
    up, and are never turned.
    """
    with naming(path):
        writer = table.writer_for(path)
        if isinstance(scene, Splats):
            custom = axis_vector(writer.up)
            scene = Capture(scene, "", custom, notes=(UP_GUESS,))
        if scene.moves:
            raise WorkshopError(
                "the splats move, and we write only stills: pick a moment, "
                "with --time or .at(time)"
            )
        require_count(len(scene.splats))
        if bad := np.count_nonzero(~usable(scene.splats)):
            raise WorkshopError(f"{bad:,} of the splats are NaN or infinite")
        scene = replace(scene, splats=without_needless_origin(scene.splats))
        writer.check(scene.splats)
    losses = ["the cameras are left out"] if scene.cameras else []
    up = nearest_axis(scene.up)
    if not writer.records_up and up != writer.up:
        if may_turn:
            scene = turned_up(scene, axis_vector(writer.up))
            fate = f"the scene is turned from {up} up to {writer.up} up"
        else:
            fate = f"open it with --up {up}"
        losses.append(f"up cannot be recorded, so {fate}")
    return writer.write(scene, path) + losses
