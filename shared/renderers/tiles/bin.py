"""The second pass: give each tile a list of its splats, nearest first."""

from typing import NamedTuple

import moderngl

from shared.gl.compute import recorded, run
from shared.gl.gpu import Gpu
from shared.gl.memory import VECTOR_BYTES, Buffers
from shared.renderers.sort import Sorted, sort
from shared.renderers.tiles.project import Projected
from shared.renderers.tiles.tiling import Tiling


class TileLists(NamedTuple):
    pairs: Sorted
    plan: moderngl.Buffer  # see shaders/tiles/plan.glsl
    most_layers: int


class Bin:
    def __init__(self, gpu: Gpu, tiling: Tiling) -> None:
        self.gpu, self.tiling, self.buffers = gpu, tiling, Buffers(gpu)

    @recorded
    def __call__(
        self, projected: Projected, capacity: int | None = None, /
    ) -> TileLists:
        """The result is good until the next call."""
        tiling, items, grid = self.tiling, projected.items, projected.grid
        pairs = sort(self.buffers, tiling, items, grid, capacity)
        # As many layers as memory allows, or as the pairs could ever fill.
        layers = tiling.layer_pixels // grid.tile_px**2
        layers = max(
            min(layers, 2 * items.most_pairs // tiling.min_segment), 1
        )
        # Its counts; a split and a job for each tile; a job for each layer.
        plan_vectors = 1 + 2 * tiling.max_tiles + layers
        plan = self.buffers.get("plan", VECTOR_BYTES * plan_vectors)
        # It needs only the lists' lengths, so it runs beside their sorting.
        run(
            self.gpu,
            "tiles/plan.comp",
            tiling.defines,
            (1,),
            grid=grid[:2],
            census=items.census,
            plan=plan,
            most_layers=layers,
            **pairs._asdict(),
        )
        return TileLists(pairs, plan, layers)

    def release(self) -> None:
        self.buffers.release()
