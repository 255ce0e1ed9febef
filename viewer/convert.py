"""Write a file again as standard PLY, .splat or .spz."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from shared.app.capture import report, up_axis
from shared.app.options import Options, add_time_option
from shared.arrays import Floats
from shared.blending import MIN_ALPHA
from shared.formats import read_capture, write_capture
from shared.formats.capture import Capture, nearest_axis
from shared.formats.placing import turned_up
from shared.formats.table import WRITERS, writer_for
from shared.splats import Splats
from shared.system.errors import WorkshopError, naming
from shared.system.files import require_writable
from viewer.options import positive


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", type=Path, metavar="IN")
    add("target", type=Path, metavar="OUT", help=", ".join(WRITERS))
    add("--up", type=up_axis, metavar="AXIS", help="the axis that is up in IN")
    add(
        "--turn-up",
        type=up_axis,
        metavar="AXIS",
        help="turn the splats so that this axis is up in OUT",
    )
    add_time_option(parser)
    add(
        "--crop",
        type=positive,
        metavar="RADIUS",
        help="leave out splats farther than this from the scene's middle",
    )
    add(
        "--recenter",
        action="store_true",
        help="move the scene's middle to the origin",
    )
    add(
        "--overwrite",
        "--force",
        action="store_true",
        help="replace OUT if it exists",
    )


def run(options: Options) -> None:
    target = options.target
    require_writable(target, overwrite=options.overwrite)
    with naming(target):
        writer_for(target)  # so that a wrong ending costs no wait
    capture = read_capture(options.source)
    if options.up is not None:
        capture = capture.with_up(options.up)
    report(capture)
    capture, changes = edited(capture, options)
    losses = write_capture(capture, target, may_turn=options.turn_up is None)
    for line in changes + [f"In {target.suffix}, {loss}" for loss in losses]:
        print(line)
    print(f"Wrote {target.resolve()}")


def edited(capture: Capture, options: Options) -> tuple[Capture, list[str]]:
    """The capture as the options ask for it, and what was done to it."""
    changes = []
    if capture.moves:
        capture = still_of(capture, options.time)
        count = len(capture.splats)
        changes.append(f"Took the {count:,} splats of time {options.time:g}")
    splats = capture.splats
    if options.crop:
        offsets = splats.centers - middle(splats)
        splats = splats[np.linalg.norm(offsets, axis=1) <= options.crop]
        if not len(splats):
            raise WorkshopError(f"--crop {options.crop:g} leaves no splats")
        changes.append(f"Kept {len(splats):,} of {len(offsets):,} splats")
    if options.recenter:
        center = middle(splats)
        shift = ", ".join(f"{n:.12g}" for n in 0 - (splats.origin + center))
        centers = splats.centers - center
        splats = replace(splats, centers=centers, origin=np.zeros(3))
        changes.append(f"Moved the scene by ({shift})")
    capture = replace(capture, splats=splats)
    if options.turn_up is not None:
        before, after = map(nearest_axis, (capture.up, options.turn_up))
        turned = f"Turned the scene from {before} up to {after} up"
        changes.append("Levelled the scene" if before == after else turned)
        capture = turned_up(capture, options.turn_up)
    return capture, changes


def still_of(capture: Capture, time: float | None) -> Capture:
    """One moment, without the splats that have faded from it."""
    if time is None:
        raise WorkshopError(
            "it moves, and we write only stills: pick a moment with --time, "
            "from 0 to 1"
        )
    still = capture.at(time)
    if not capture.splats.motion:
        return still
    seen = still.splats.opacities >= MIN_ALPHA
    if not seen.any():
        raise WorkshopError(f"every splat has faded at --time {time:g}")
    return replace(still, splats=still.splats[seen])


def middle(splats: Splats) -> Floats:
    """The median centre (3,), which far splats do not pull away."""
    return np.median(splats.centers, axis=0).astype(float)
