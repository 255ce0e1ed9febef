"""The first pass: from splats in the world to ellipses on the screen."""

from typing import Any, NamedTuple

import moderngl

from shared.arrays import Size
from shared.camera import Camera
from shared.gl.compute import (
    EVERYTHING,
    flush,
    groups_for,
    recorded,
    run,
    unsigned,
)
from shared.gl.gpu import Gpu
from shared.gl.memory import VECTOR_BYTES, Buffers
from shared.gl.source import Defines
from shared.renderers.gpu_splats import THREADS, GpuSplats
from shared.renderers.settings import Settings, view_uniforms
from shared.renderers.sort import DROPPED, Items, census, empty_items
from shared.renderers.tiles.tiling import Grid, Tiling


class Projected(NamedTuple):
    """Each buffer has an entry for each splat, set only if it is seen."""

    shapes: moderngl.Buffer  # with `paints`: shaders/tiles/projected.glsl
    paints: moderngl.Buffer
    items: Items  # its depth and its box; a splat that is not seen is DROPPED
    grid: Grid
    size: Size


class Project:
    def __init__(self, gpu: Gpu, tiling: Tiling) -> None:
        self.gpu, self.tiling, self.buffers = gpu, tiling, Buffers(gpu)
        self.view: dict[str, Any] = {}  # the last call's uniforms
        # The shader counts pairs in one census while it clears the other, for
        # the next frame. This is the turn whose census holds zeros, if any.
        self.cleared: int | None = None

    def __call__(
        self, splats: GpuSplats, camera: Camera, settings: Settings
    ) -> Projected:
        """The result is good until the next call."""
        view = self.view
        view.update(view_uniforms(splats, camera, settings))
        matrix = view["view_projection"]
        view["view_projection"] = tuple(matrix.T.ravel().tolist())
        view["camera_position"] = tuple(view["camera_position"].tolist())

        turn, self.cleared = self.cleared, None
        if turn is None:  # at first, or after a Ctrl-C
            self.gpu.ctx.memory_barrier(EVERYTHING)
            census(self.buffers, self.tiling, turn := 0).clear()
        result = self._run(splats, camera.size, view["used_harmonics"], turn)
        self.cleared = 1 - turn
        return result

    def release(self) -> None:
        self.buffers.release()

    @recorded
    def _run(
        self, splats: GpuSplats, size: Size, harmonics: int, turn: int
    ) -> Projected:
        tiling, count, get = self.tiling, len(splats), self.buffers.get
        result = Projected(
            shapes=get("shapes", VECTOR_BYTES * count),
            paints=get("paints", VECTOR_BYTES * count),
            items=empty_items(self.buffers, tiling, count, turn),
            grid=tiling.grid(size),
            size=size,
        )
        defines: Defines = (
            *tiling.defines,
            *splats.defines,
            *unsigned(THREADS=THREADS, DROPPED=DROPPED),
            ("USED_HARMONICS", harmonics),  # a constant, so its loop unrolls
        )
        for batch in splats.batches:
            run(
                self.gpu,
                "tiles/project.comp",
                defines,
                groups_for(batch.count, THREADS),
                varying=self.view,
                **batch.buffers,
                **result.items._asdict(),
                shapes=result.shapes,
                paints=result.paints,
                first_splat=batch.first,
                splat_count=batch.count,
                strip_px=result.grid.tile_px / tiling.strips,
            )
        flush(self.gpu)
        return result
