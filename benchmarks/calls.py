"""Time each drawing call from a user's input to their result."""

import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import moderngl

from benchmarks import scenes
from benchmarks.commands import best_s
from benchmarks.contenders import contender
from benchmarks.noise import noise
from benchmarks.peers import installed
from benchmarks.timing import median_s
from shared import api
from shared.app.options import Parser
from shared.gl.context import is_software
from shared.renderers.choose import runnable_kinds
from shared.system.errors import plain_errors

UPDATE_COUNT = 1_000_000
# Runs a command, and prints its peak memory in KiB. Only Linux counts so.
WITH_MEMORY = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def say(what: str, seconds: float, note: str = "") -> None:
    print(f"  {what:<48}{1000 * seconds:10.2f} ms{note}")


def time_calls(ctx: moderngl.Context, scene: scenes.Scene) -> None:
    cameras = scene.cameras(scenes.usual_size(is_software(ctx)))
    splats, turns = scene.splats, itertools.cycle(cameras)

    def each(call: Callable[[api.Camera], object]) -> float:
        rounds = median_s(lambda: [call(next(turns)) is None for _ in cameras])
        return rounds / len(cameras)

    print(f"{scene.name}, {len(splats):,} splats")
    start = time.perf_counter()
    renderer = api.create_renderer(splats, ctx)
    renderer.picture(cameras[0])
    say("create_renderer to the first picture", time.perf_counter() - start)
    say("picture", each(renderer.picture))
    say("depth", each(renderer.depth))
    say("read_floats", each(lambda c: renderer.render(c).read_floats()))
    renderer.release()
    for name in installed():
        with contender(name, ctx, splats, cameras) as peer:
            say(f"{name} to the same array as picture", each(peer.picture))


def time_update(ctx: moderngl.Context, kind: str) -> None:
    splats = noise(UPDATE_COUNT)
    renderer = api.create_renderer(splats[:1], ctx, kind)

    def update() -> None:
        renderer.update(splats)
        ctx.finish()

    say(f"update, {kind}", best_s(update))
    renderer.release()


def time_with_memory(options: str, folder: str) -> None:
    words = [sys.executable, "-c", WITH_MEMORY, sys.executable]
    words += f"-m viewer render scene.ply {options}".split()
    peaks_kib: list[int] = []

    def render() -> None:
        peaks_kib.append(int(subprocess.check_output(words, cwd=folder)))

    seconds = best_s(render)
    say(options[:46], seconds, f", {max(peaks_kib) * 1024 / 1e9:.2f} GB")


def time_render(scene: scenes.Scene, software: bool) -> None:
    width, height = scenes.usual_size(software)
    with tempfile.TemporaryDirectory() as folder:
        api.save(scene.capture, Path(folder) / "scene.ply")
        for options in (
            f"--turntable --frames 120 --size {width}x{height} --out frames",
            "--size 8192x8192",
        ):
            time_with_memory(options, folder)


@plain_errors()
def main() -> None:
    parser = Parser(prog="python -m benchmarks.calls", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    options = parser.parse()
    ctx = api.create_context()
    software = is_software(ctx)
    print(ctx.info["GL_RENDERER"])
    for scene in scenes.chosen(options.files, large=not software):
        time_calls(ctx, scene)
    print(f"{UPDATE_COUNT:,} splats of degree 3")
    for kind in runnable_kinds(ctx):
        time_update(ctx, kind)
    if sys.platform == "linux":
        scene = next(scenes.chosen(options.files, large=False))
        print(f"viewer render of {scene.name}, from start to exit, at best")
        time_render(scene, software)


if __name__ == "__main__":
    main()
