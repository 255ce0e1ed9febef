"""Write a still, every camera's picture, a turntable or a clip."""

import argparse
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shared.app.capture import open_capture, report
from shared.app.options import Options, add_overwrite_option
from shared.arrays import Bytes, Size
from shared.camera import Camera
from shared.formats.capture import FRAMES_PER_S, Capture
from shared.formats.pictures import (
    ANIMATIONS,
    require_replaceable,
    save_animation,
    save_pngs,
)
from shared.renderers.choose import create_renderer
from shared.renderers.settings import Settings
from shared.system.errors import WorkshopError
from shared.system.files import require_writable
from shared.system.progress import progress_bar
from viewer.names import picture_names
from viewer.options import add_drawing_options, first_view

FRAME_MS = 40  # in a turntable
FRAME_MS_RANGE = (20, 60_000)  # what browsers and the formats can keep to
DEFAULT_FRAMES = 90
MAX_FRAMES = 3600
# An animation is in memory whole: this is 480 frames of 1080p, or 4 GB.
MAX_ANIMATION_PIXELS = 1_000_000_000
MAX_WEBP_SIDE_PX = 16383  # the format's own limit
FRAME_NAME = "{:04}.png"
FRAMES_NEED = "--frames needs --turntable, or one view of a whole moving scene"
FILE_SUFFIX = re.compile(r"\.[a-z]{2}[a-z0-9]{1,2}", re.IGNORECASE)


class Shot(NamedTuple):
    name: str  # of its file, if it goes into a folder
    camera: Camera
    time: float


def add_options(parser: argparse.ArgumentParser) -> None:
    add_drawing_options(parser)
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        metavar="PATH",
        help="a .png; a folder with --cameras; for a turntable or a clip, a "
        ".webp, .gif, .png or a folder of frames",
    )
    add_overwrite_option(parser)
    add("--transparent", action="store_true", help="leave the background out")
    add("--turntable", action="store_true", help="go once around the target")
    add(
        "--frames",
        type=int,
        metavar="N",
        help=f"in a turntable ({DEFAULT_FRAMES}), or in a clip (its own)",
    )


def run(options: Options) -> None:
    every_camera = options.cameras and not (options.view or options.turntable)
    _require_consistent(options, every_camera)
    # Only the file can say whether it moves. Until it is read, suppose that
    # it does, so that an --out which is bad either way is refused at once.
    clip = not every_camera and _asks_for_clip(options)
    _destination(
        options, every_camera, clip and bool(options.out or options.frames)
    )
    capture = open_capture(options)
    film = options.turntable or (clip and capture.moves)
    if options.frames and not film:
        raise WorkshopError(FRAMES_NEED)
    out, is_folder = _destination(options, every_camera, film)
    shots = _shots(capture, options, every_camera, film)
    animated = film and not is_folder
    if animated:
        _require_animation_fits(out, len(shots), shots[0].camera.size)
    paths = [out / shot.name for shot in shots] if is_folder else [out]
    for path in paths:  # all of them, before the first is written
        require_replaceable(path, overwrite=options.overwrite)
    report(capture)
    if capture.moves and not film and options.time is None:
        print("Note: this is time 0. Give --time, or --out a .webp for it all")

    pictures = _pictures(capture, shots, options)
    if not animated:
        save_pngs(pictures, paths)
    elif options.turntable:
        save_animation(pictures, out, FRAME_MS)
    else:
        save_animation(pictures, out, _clip_frame_ms(capture, len(shots)))
    # A video encoder would take older frames for part of the same film.
    after = out / FRAME_NAME.format(len(shots))
    if film and is_folder and after.exists():
        print(f"Note: the frames from {after.name} on are older ones")
    print(f"Wrote {out.resolve()}")


def _shots(
    capture: Capture, options: Options, every_camera: bool, film: bool
) -> list[Shot]:
    orbit, size = first_view(capture, options)
    time = options.time or 0.0
    if film:
        usual = DEFAULT_FRAMES if options.turntable else capture.frame_count
        count = options.frames or usual
        turn = 360 / count if options.turntable else 0
        first, last = (0, 1) if options.time is None else (time, time)
        return [
            Shot(
                FRAME_NAME.format(n), orbit.turned(turn * n, 0).camera(size), t
            )
            for n, t in enumerate(np.linspace(first, last, count).tolist())
        ]
    if every_camera:
        cameras = [
            replace(each, near=orbit.near).resized(options.size or each.size)
            for each in capture.cameras.values()
        ]
        names = picture_names(capture.cameras)
    else:
        cameras = [orbit.camera(size)]
        names = picture_names([options.view or ""])
    return [Shot(*each, time) for each in zip(names, cameras, strict=True)]


def _pictures(
    capture: Capture, shots: list[Shot], options: Options
) -> Iterator[Bytes]:
    renderer = create_renderer(capture.splats, kind=options.renderer)
    with progress_bar("Rendering", len(shots), "pictures") as bar:
        for _, camera, time in shots:
            if (splats := capture.splats_for(time)) is not renderer.splats:
                renderer.update(splats)
            settings = Settings(options.antialias, time=time)
            if options.transparent:
                yield renderer.render(camera, settings).read(transparent=True)
            else:
                yield renderer.picture(camera, settings, options.background)
            bar.update()


def _asks_for_clip(options: Options) -> bool:
    """A moving scene is drawn whole, unless one moment or PNG is named."""
    png = options.out and options.out.suffix.lower() == ".png"
    return options.time is None and bool(options.frames or not png)


def _clip_frame_ms(capture: Capture, count: int) -> int:
    """So that the clip lasts as long, however many frames it is given."""
    ms = 1000 * capture.frame_count / FRAMES_PER_S / count
    return round(np.clip(ms, *FRAME_MS_RANGE))


def _require_consistent(options: Options, every_camera: bool) -> None:
    if options.frames is not None:
        if not options.turntable and (
            every_camera or options.time is not None
        ):
            raise WorkshopError(FRAMES_NEED)
        if not 1 <= options.frames <= MAX_FRAMES:
            raise WorkshopError(f"--frames must be 1 to {MAX_FRAMES}")
    aiming = (options.yaw, options.pitch, options.distance)
    if every_camera and aiming != (None, None, None):
        raise WorkshopError("to move a camera of --cameras, pick it by --view")


def _destination(
    options: Options, every_camera: bool, film: bool
) -> tuple[Path, bool]:
    """Where to write, and whether that is a folder of pictures."""
    kind = "turntable" if options.turntable else "clip"
    default = f"{kind}.webp" if film else "render.png"
    out = options.out or Path("renders" if every_camera else default)
    # A folder's name may have a dot too, as in run-1.5.
    named = FILE_SUFFIX.fullmatch(out.suffix) and not out.is_dir()
    suffix = out.suffix.lower() if named else ""
    if every_camera:
        allowed = [""]
        cause = "--cameras writes a folder; add --view for one picture"
    elif film:
        allowed = ["", *ANIMATIONS]
        cause = f"a {kind} is {', '.join(ANIMATIONS)} or a folder"
        cause += "" if options.turntable else "; a still is a .png file"
    else:
        allowed = [".png", ""] if options.cameras else [".png"]
        cause = "a still is a .png file; --cameras writes a folder"
    if suffix not in allowed:
        raise WorkshopError(f"{out}: {cause}")
    if suffix:
        require_replaceable(out, overwrite=options.overwrite)
    else:
        require_writable(out, folder=True)
    return out, not suffix


def _require_animation_fits(out: Path, frames: int, size: Size) -> None:
    remedy = "give --out a folder, for a PNG a frame"
    if frames * size[0] * size[1] > MAX_ANIMATION_PIXELS:
        raise WorkshopError(
            f"an animation holds {MAX_ANIMATION_PIXELS:,} pixels at most: "
            + remedy
        )
    if out.suffix.lower() == ".webp" and max(size) > MAX_WEBP_SIDE_PX:
        raise WorkshopError(
            f"a WebP is {MAX_WEBP_SIDE_PX} pixels a side at most: {remedy}"
        )
