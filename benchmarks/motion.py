"""Time a moving scene against a still one of the same size.

A still scene is set moving in the two ways that files do: straight, and with
curves and spins. None of its splats fades from sight, which is the dearest
case. Every frame has a new camera and a new moment. The still is the middle
moment, and PSNR compares the two there.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import moderngl
import numpy as np

from benchmarks import scenes
from benchmarks.timing import median_s
from shared.app.options import Parser, size
from shared.arrays import Bytes
from shared.camera import Camera
from shared.gl.context import create_context, is_software
from shared.motion import Motion
from shared.pictures import psnr
from shared.renderers.choose import RENDERERS, create_renderer, runnable_kinds
from shared.renderers.settings import Settings
from shared.scenes.framing import bounds
from shared.splats import Splats
from shared.system.errors import plain_errors

MIDDLE = 0.5
SPEED = 0.02  # in half diagonals of the scene, over the clip
TURNS = 3  # the two take turns, and each keeps its best time


def set_moving(splats: Splats) -> Iterator[tuple[str, Splats]]:
    if splats.motion:
        yield "its own", splats
        return
    rng, count = np.random.default_rng(0), len(splats)
    _, radius = bounds(splats)
    paths = SPEED * radius * rng.standard_normal((count, 3, 3), np.float32)
    timing = rng.random(count), rng.uniform(1, 2, count)
    spins = rng.normal(0, 0.1, (count, 4))
    yield "straight", replace(splats, motion=Motion(*timing, paths[:, :1]))
    yield "curved", replace(splats, motion=Motion(*timing, paths, spins))


def compare(
    ctx: moderngl.Context, kind: str, splats: Splats, cameras: list[Camera]
) -> str:
    times = np.linspace(0, 1, len(cameras))
    frames = list(zip(cameras, (Settings(time=t) for t in times), strict=True))
    both = [create_renderer(s, ctx, kind) for s in (splats.at(MIDDLE), splats)]

    def rounds(which: int) -> Callable[[], None]:
        def one_round() -> None:
            for camera, settings in frames:
                both[which].render(camera, settings)
                ctx.finish()

        return one_round

    turns = [[median_s(rounds(n)) for n in (0, 1)] for _ in range(TURNS)]
    still, moving = 1000 * np.min(turns, axis=0) / len(frames)
    pictures: list[Bytes] = []
    for renderer in both:
        pictures.append(renderer.picture(cameras[0], Settings(time=MIDDLE)))
        renderer.release()
    db = psnr(*pictures)
    return f"{still:>9.2f}{moving:>9.2f}{moving / still:>7.2f}x{db:>7.1f}"


@plain_errors()
def main() -> None:
    parser = Parser(prog="python -m benchmarks.motion", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--size", type=size, help="as in `benchmarks`")
    parser.add_argument("--renderer", choices=RENDERERS, help="only this one")
    options = parser.parse()
    ctx = create_context()
    software = is_software(ctx)
    kinds = [options.renderer] if options.renderer else runnable_kinds(ctx)
    print(ctx.info["GL_RENDERER"])
    print(
        "scene                splats  motion    renderer"
        " still ms   moving    cost     dB"
    )
    for scene in scenes.chosen(options.files, large=not software):
        cameras = scene.cameras(options.size or scenes.usual_size(software))
        for motion, splats in set_moving(scene.splats):
            for kind in kinds:
                print(
                    f"{scene.name:<16}{len(splats):>11,}  {motion:<10}"
                    f"{kind:<8}{compare(ctx, kind, splats, cameras)}"
                )


if __name__ == "__main__":
    main()
