"""From the command line to a capture, and a camera that looks at it."""

import argparse
from pathlib import Path

import numpy as np

from shared.app.options import DEFAULT_SIZE, Options
from shared.arrays import Floats, Size
from shared.errors import WorkshopError, naming
from shared.formats import read_capture
from shared.formats.cameras import cameras_up, find_view, read_cameras
from shared.formats.capture import UP_AXES, Capture
from shared.framing import opening_orbit
from shared.orbit import Orbit
from shared.scenes.samples import SAMPLES, read_island, read_sample


def up_axis(text: str) -> Floats:
    name = text.lower() if text.startswith(("+", "-")) else f"+{text.lower()}"
    if name not in UP_AXES:
        axes = ", ".join(UP_AXES)
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {axes}")
    return np.array(UP_AXES[name])


def add_capture_options(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="splats to draw (the built-in island)",
    )
    source.add_argument(
        "--sample", choices=SAMPLES, help="a real capture, downloaded once"
    )
    add = parser.add_argument
    add("--up", type=up_axis, metavar="AXIS", help="such as -y or +z")
    add("--cameras", type=Path, metavar="JSON", help="a trainer's cameras")
    add("--view", metavar="IMG_NAME", help="which camera (the first)")


def open_capture(options: Options) -> Capture:
    """Read what the options name, with its cameras and its up axis."""
    cameras = read_cameras(options.cameras) if options.cameras else {}
    if options.file:
        capture = read_capture(options.file)
    elif options.sample:
        capture = read_sample(SAMPLES[options.sample])
    else:
        capture = read_island()
    cameras = cameras or capture.cameras
    up = options.up
    if up is None:
        up = cameras_up(cameras.values())
    return capture.seen_by(cameras, capture.up if up is None else up)


def opening_view(capture: Capture, options: Options) -> tuple[Orbit, Size]:
    """Where to start: at one of the capture's cameras, or framing it all."""
    size = options.size or DEFAULT_SIZE
    orbit = opening_orbit(capture.splats, capture.up, size)
    if not capture.cameras:
        if options.view:
            raise WorkshopError("--view needs --cameras")
        return orbit, size
    with naming(options.cameras or options.file):
        camera = find_view(capture.cameras, options.view)
    return orbit.through(camera), options.size or camera.size


def report(capture: Capture) -> None:
    """Say what was read, and what had to be left out."""
    splats = capture.splats
    print(f"{len(splats):,} splats, SH degree {splats.degree}")
    for note in capture.notes:
        print(f"Note: {note}")
