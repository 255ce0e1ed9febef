"""Time renderers side by side, with the quality of each one's picture.

Eight cameras circle each scene. Every frame has a new camera, does all its
work and waits for the GPU. The time is the median of several rounds, after a
warm-up. PSNR is against gsplat where it runs (the worst of the eight
pictures). Else it is the first picture's, against the NumPy renderer or, for a
scene that would take that minutes, against quads.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import moderngl

from benchmarks import scenes
from benchmarks.contenders import NAMES, Contender, contender
from benchmarks.peers import installed
from benchmarks.timing import median_s
from shared import reference
from shared.app.options import Options, Parser, number, size
from shared.arrays import Size
from shared.camera import Camera
from shared.gl.context import create_context, is_software
from shared.pictures import psnr, to_bytes
from shared.renderers.choose import runnable_kinds
from shared.system.errors import plain_errors

SAME_DB = 100.0  # stands for identical pictures, since JSON has no infinity
MOST_FOR_NUMPY = 1_100_000  # splats
# Each view's distance and size, where they are not the usual ones.
VIEWS: dict[str, tuple[float | None, Size | None]] = {
    "usual": (None, None),
    "inside": (0.1, None),
    "far": (20.0, None),
    "4K": (None, (3840, 2160)),
}


def names(text: str) -> list[str]:
    if not set(text.split(",")) <= set(NAMES):
        raise argparse.ArgumentTypeError(f"choose among {','.join(NAMES)}")
    return text.split(",")


def parse() -> Options:
    parser = Parser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE")
    add("--renderers", type=names, help=f"among {','.join(NAMES)}")
    add("--size", type=size, help="1920x1080, or 640x480 on software GL")
    add("--distance", type=number, help="in half diagonals of the scene")
    add("--views", action="store_true", help=f"each of {', '.join(VIEWS)}")
    add("--grid", type=size, metavar="4x3", help="copies of each FILE")
    add("--json", action="store_true", help="print JSON")
    return parser.parse()


def frame_ms(entry: Contender, cameras: list[Camera]) -> float:
    def one_round() -> None:
        for camera in cameras:
            entry.frame(camera)

    return 1000 * median_s(one_round) / len(cameras)


def measure(
    ctx: moderngl.Context, scene: scenes.Scene, chosen: list[str], size: Size
) -> Iterator[dict[str, Any]]:
    splats, cameras = scene.splats.at(0), scene.cameras(size)
    if "gsplat" in chosen:
        with contender("gsplat", ctx, splats, cameras) as judge:
            truths = [judge.picture(camera) for camera in cameras]
    elif len(splats) > MOST_FOR_NUMPY:
        with contender("quads", ctx, splats, cameras) as judge:
            truths = [judge.picture(cameras[0])]
    else:
        truths = [to_bytes(reference.render(splats, cameras[0]))]
    for name in chosen:
        with contender(name, ctx, splats, cameras) as entry:
            ms = frame_ms(entry, cameras)
            pairs = zip(cameras, truths, strict=False)
            scores = [psnr(entry.picture(c), truth) for c, truth in pairs]
        yield {
            "scene": scene.name,
            "splats": len(splats),
            "renderer": name,
            "ms": round(ms, 3),
            "psnr": round(min(*scores, SAME_DB), 1),
        }


def print_rows(rows: list[dict[str, Any]]) -> None:
    """One scene's rows. Speed is a multiple of gsplat's, or of the first."""
    peer = next((row for row in rows if row["renderer"] == "gsplat"), rows[0])
    for row in rows:
        print(
            f"{row['scene']:<16}{row['splats']:>11,}  {row['view']:<8}"
            f"{row['renderer']:<9}"
            f"{row['ms']:>9.3f}{peer['ms'] / row['ms']:>8.2f}x"
            f"{row['psnr']:>7.1f}"
        )


@plain_errors()
def main() -> None:
    options = parse()
    ctx = create_context()
    software = is_software(ctx)
    chosen = options.renderers or ["m06", *runnable_kinds(ctx), *installed()]
    size = options.size or scenes.usual_size(software)
    print(f"{ctx.info['GL_RENDERER']}, {size[0]}x{size[1]}", file=sys.stderr)
    if not options.json:
        print(
            "scene                splats  view    renderer        ms    speed"
            "     dB"
        )

    results = []
    for scene in scenes.chosen(options.files, large=not software):
        if options.grid:
            scene = scenes.in_grid(scene, options.grid)
        for view in VIEWS if options.views else ["usual"]:
            distance, view_size = VIEWS[view]
            distance = distance or options.distance or scene.distance
            seen = replace(scene, distance=distance)
            measured = measure(ctx, seen, chosen, view_size or size)
            rows = [{"view": view} | row for row in measured]
            results += rows
            if not options.json:
                print_rows(rows)
    if options.json:
        print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
