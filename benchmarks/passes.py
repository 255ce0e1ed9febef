"""The tile renderer's passes: each one's time, beside its floor.

A floor is the bytes that a pass must move, at the speed of a plain copy.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import moderngl
import numpy as np

from benchmarks import scenes
from benchmarks.timing import warm_up
from shared.app.options import Parser, size
from shared.camera import Camera
from shared.gl.context import create_context, is_software
from shared.gl.gpu import Gpu
from shared.gl.target import Target
from shared.renderers.settings import AS_TRAINED
from shared.renderers.sort import DROPPED
from shared.renderers.tiles.renderer import TileRenderer
from shared.system.errors import plain_errors

QUEUED_FRAMES = 4
COPY_BYTES = 1 << 27
COPY = """#version 430 core
layout(local_size_x = 256) in;
layout(std430, binding = 0) buffer Source { uvec4 source[]; };
layout(std430, binding = 1) buffer Target { uvec4 target[]; };
void main() {
    target[gl_GlobalInvocationID.x] = source[gl_GlobalInvocationID.x];
}
"""
ITEM, PAIR, LISTED, RECORD, GEOMETRY, PIXEL = 8, 8, 6, 32, 40, 16  # bytes


def bytes_a_us(ctx: moderngl.Context) -> float:
    """Read and written together, by a copy too large for any cache."""
    source, target = (ctx.buffer(reserve=COPY_BYTES) for _ in range(2))
    source.bind_to_storage_buffer(0)
    target.bind_to_storage_buffer(1)
    shader, query = ctx.compute_shader(COPY), ctx.query(time=True)

    def copy() -> None:
        with query:
            shader.run(COPY_BYTES // (16 * 256))
        ctx.finish()

    warm_up(copy)
    return 2000 * COPY_BYTES / query.elapsed


def times_us(renderer: TileRenderer, camera: Camera) -> Counter[str]:
    ctx, pipeline, queries = renderer.gpu.ctx, renderer.pipeline, {}

    def timed(name: str, work: Callable[..., Any], *inputs: object) -> Any:
        queries[name] = ctx.query(time=True)
        with queries[name]:
            return work(*inputs)

    # With frames queued ahead of it, the GPU never waits for Python.
    for _ in range(QUEUED_FRAMES):
        renderer.render(camera)
    target = renderer.target.get(Target, ctx, camera.size)
    splats = renderer.uploaded
    projected = timed("project", pipeline.project, splats, camera, AS_TRAINED)
    lists = timed("bin", pipeline.bin, projected)
    timed("blend", pipeline.blend, projected, lists, target)
    return Counter({name: q.elapsed // 1000 for name, q in queries.items()})


def moved_bytes(renderer: TileRenderer, camera: Camera) -> Counter[str]:
    splats = renderer.uploaded
    projected = renderer.pipeline.project(splats, camera, AS_TRAINED)
    lists = renderer.pipeline.bin(projected)
    renderer.gpu.ctx.memory_barrier()

    def words(buffer: moderngl.Buffer, count: int) -> np.ndarray:
        return np.frombuffer(buffer.read(4 * count), "u4")

    total = len(splats)
    seen = int((words(projected.items.items, 2 * total)[::2] != DROPPED).sum())
    bins = int(words(lists.pairs.tile_bins, 1)[0])
    pairs = int(words(lists.pairs.spans, 2 * bins)[1::2].sum())
    harmonics = 4 * renderer.splats.harmonics.shape[1]
    width, height = camera.size
    moved = {
        "project": total * (GEOMETRY + ITEM) + seen * (harmonics + RECORD),
        # Items are read twice. A pair is written, read, and written as an
        # index and its strips' bits.
        "bin": 2 * ITEM * total + (2 * PAIR + LISTED) * pairs,
        "blend": LISTED * pairs + RECORD * seen + PIXEL * width * height,
    }
    return Counter(moved)


@plain_errors()
def main() -> None:
    parser = Parser(prog="python -m benchmarks.passes", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--size", type=size, default=(1920, 1080))
    options = parser.parse()
    ctx = create_context()
    if is_software(ctx):
        parser.error("software GL has no GPU timers")
    speed = bytes_a_us(ctx)
    print(f"{ctx.info['GL_RENDERER']} copies {speed / 1e6:.2f} TB/s")
    for scene in scenes.chosen(options.files, large=True):
        renderer = TileRenderer(Gpu(ctx), scene.splats)
        cameras = scene.cameras(options.size)
        warm_up(partial(times_us, renderer, cameras[0]))
        # All the timing comes first, since reading back leaves the GPU idle.
        times, moved = (
            sum((each(renderer, c) for c in cameras), Counter[str]())
            for each in (times_us, moved_bytes)
        )
        n = len(cameras)
        cells = (
            f"{name} {total / n:.0f} us (floor {moved[name] / speed / n:.0f})"
            for name, total in times.items()
        )
        print(f"{scene.name}: {', '.join(cells)}")
        renderer.release()


if __name__ == "__main__":
    main()
