"""Write a still, every camera of a cameras.json, or a turntable."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image

from shared.app.capture import open_capture, report
from shared.app.options import Options
from shared.arrays import BLACK, Bytes
from shared.camera import Camera
from shared.errors import WorkshopError
from shared.files import writing
from shared.pictures import save_png, straight_alpha, to_bytes
from shared.progress import progress_bar
from shared.renderers.choose import create_renderer
from shared.renderers.settings import Settings
from viewer.names import picture_names
from viewer.options import add_drawing_options, first_view

FRAME_MS = 40
DEFAULT_FRAMES = 90
MAX_FRAMES = 3600
# An animation is in memory whole: this is 480 frames of 1080p, or 4 GB.
MAX_ANIMATION_PIXELS = 1_000_000_000
ANIMATIONS: dict[str, dict[str, Any]] = {
    ".webp": {"format": "WEBP", "quality": 90, "method": 0},
    ".gif": {"format": "GIF", "disposal": 2},
    ".png": {"format": "PNG", "compress_level": 3},
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_drawing_options(parser)
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        metavar="PATH",
        help="a .png; a folder with --cameras; with --turntable a .webp, "
        ".gif, .png or a folder of frames",
    )
    add("--transparent", action="store_true", help="leave the background out")
    add("--turntable", action="store_true", help="go once around the target")
    add(
        "--frames",
        type=int,
        default=DEFAULT_FRAMES,
        metavar="N",
        help=f"in the turntable ({DEFAULT_FRAMES})",
    )


def run(options: Options) -> None:
    every_camera = options.cameras and not (options.view or options.turntable)
    out = _destination(options, every_camera)
    capture = open_capture(options)
    orbit, size = first_view(capture, options)
    if options.turntable:
        steps = range(options.frames)
        turns = (orbit.turned(360 * i / len(steps), 0) for i in steps)
        cameras = [turn.camera(size) for turn in turns]
        names = [f"{step:04}.png" for step in steps]
    elif every_camera:
        cameras = [
            replace(each, near=orbit.near).resized(options.size or each.size)
            for each in capture.cameras.values()
        ]
        names = picture_names(capture.cameras)
    else:
        cameras = [orbit.camera(size)]
        is_file = out.suffix.lower() == ".png"
        names = [] if is_file else picture_names([options.view])

    animated = options.turntable and out.suffix.lower() in ANIMATIONS
    if animated and len(cameras) * size[0] * size[1] > MAX_ANIMATION_PIXELS:
        raise WorkshopError(
            f"an animation holds {MAX_ANIMATION_PIXELS:,} pixels at most: "
            "give --out a folder, for a PNG a frame"
        )
    report(capture)
    renderer = create_renderer(capture.splats, kind=options.renderer)
    settings = Settings(options.antialias)

    def take(camera: Camera) -> Bytes:
        if not options.transparent:
            return renderer.picture(camera, settings, options.background)
        layer = renderer.render(camera, settings, BLACK).read_floats()
        return to_bytes(straight_alpha(layer))

    pictures = _each(take, cameras)
    if animated:
        _save_animation(pictures, out)
    else:
        paths = [out / name for name in names] or [out]
        for picture, path in zip(pictures, paths, strict=True):
            save_png(picture, path)
    print(f"Wrote {out.resolve()}")


def _destination(options: Options, every_camera: bool) -> Path:
    """Where to write, checked before any slow work starts."""
    if not 1 <= options.frames <= MAX_FRAMES:
        raise WorkshopError(f"--frames must be 1 to {MAX_FRAMES}")
    aiming = (options.yaw, options.pitch, options.distance)
    if every_camera and aiming != (None, None, None):
        raise WorkshopError("to move a camera of --cameras, pick it by --view")
    default = "turntable.webp" if options.turntable else "render.png"
    out = options.out or Path("renders" if every_camera else default)
    suffix = out.suffix.lower()
    if every_camera and suffix == ".png":
        raise WorkshopError(
            f"{out}: --cameras writes a folder; add --view for one picture"
        )
    if options.turntable and suffix not in ("", *ANIMATIONS):
        kinds = ", ".join(ANIMATIONS)
        raise WorkshopError(f"{out}: a turntable is {kinds} or a folder")
    if not (options.turntable or options.cameras or suffix == ".png"):
        raise WorkshopError(f"{out}: a still is a PNG, so name it .png")
    return out


def _each(
    take: Callable[[Camera], Bytes], cameras: list[Camera]
) -> Iterator[Bytes]:
    with progress_bar("Rendering", len(cameras), "pictures") as bar:
        for camera in cameras:
            yield take(camera)
            bar.update()


def _save_animation(pictures: Iterable[Bytes], path: Path) -> None:
    first, *rest = map(Image.fromarray, pictures)
    with writing(path) as stream:
        first.save(
            stream,
            save_all=True,
            append_images=rest,
            duration=FRAME_MS,
            loop=0,
            **ANIMATIONS[path.suffix.lower()],
        )
