"""The last pass: from the tiles' lists to pixels."""

from typing import Any, Literal, NamedTuple

import moderngl

from shared.arrays import BLACK, Color
from shared.gl.compute import EVERYTHING, flags, recorded, run, unsigned
from shared.gl.gpu import Gpu
from shared.gl.memory import VECTOR_BYTES, Buffers
from shared.gl.source import Defines
from shared.gl.target import Target
from shared.renderers.tiles.bin import TileLists
from shared.renderers.tiles.project import Projected
from shared.renderers.tiles.tiling import Tiling
from shared.tiles import MIN_LIGHT

# Colours stop at white, but a sky may be a million times deeper than the rest.
MIN_TRANSMITTANCE_FOR_DEPTH = 1e-9
# Starting a workgroup takes time too. Past so many, each takes several jobs.
MOST_GROUPS = 1 << 15
SPLITS_AT_ONCE, COMBINING_THREADS = 8, 512

# What to blend: colours; depths; or colours, keeping what gradients need.
Purpose = Literal["color", "depth", "training"]


class Blended(NamedTuple):
    """The picture, and all that it takes to walk its blocks again."""

    target: Target
    projected: Projected
    lists: TileLists
    layers: moderngl.Buffer
    defines: Defines
    groups: tuple[int, int, int]

    @property
    def inputs(self) -> dict[str, Any]:
        """For a shader that includes tiles/block.glsl."""
        return self.lists.pairs._asdict() | {
            "plan": self.lists.plan,
            "shapes": self.projected.shapes,
            "paints": self.projected.paints,
            "layers": self.layers,
            "picture": self.target.texture,
            "picture_size": self.projected.size,
        }


class MeshDepth(NamedTuple):
    """See the uniforms of these names in shaders/tiles/blend.comp."""

    mesh_depth: moderngl.Texture
    to_mesh_depth: tuple[float, ...]
    depth_terms: tuple[float, float]


def driver_defines(ctx: moderngl.Context) -> Defines:
    """See ballot.glsl and block.glsl, in shaders/tiles."""
    nvidia = "NVIDIA" in ctx.info["GL_VENDOR"]
    return flags(SUBGROUPS=True, ALWAYS_32_LANES=nvidia, UNDERFLOWS=nvidia)


class Blend:
    def __init__(self, gpu: Gpu, tiling: Tiling) -> None:
        self.gpu, self.tiling, self.buffers = gpu, tiling, Buffers(gpu)

    @recorded
    def __call__(
        self,
        projected: Projected,
        lists: TileLists,
        target: Target,
        background: Color = BLACK,
        purpose: Purpose = "color",
        behind: MeshDepth | None = None,
        /,
    ) -> Blended:
        """Fill `target` from its bottom left corner."""
        columns, rows, tile_px = projected.grid
        width = height = self.tiling.block_px
        # Where strips are wider anyway, one wide block does the walk of two.
        # The backward blend has no registers to spare for that.
        if tile_px > self.tiling.strips * width and purpose != "training":
            width *= 2
        across, up = tile_px // width, tile_px // height
        most_jobs = columns * rows + lists.most_layers
        groups = across, up, min(most_jobs, -(-MOST_GROUPS // (across * up)))

        depth = purpose == "depth"
        least = MIN_TRANSMITTANCE_FOR_DEPTH if depth else MIN_LIGHT
        blocks = self.tiling.defines + unsigned(
            BLOCK_WIDTH=width, BLOCK_HEIGHT=height
        )
        defines = (
            *blocks,
            *driver_defines(self.gpu.ctx),
            *flags(PAINT_DEPTH=depth, DEPTH_TEST=behind),
            ("MIN_TRANSMITTANCE", least),
        )
        layer_bytes = VECTOR_BYTES * tile_px**2
        layers = self.buffers.get("layers", layer_bytes * lists.most_layers)
        blended = Blended(target, projected, lists, layers, defines, groups)
        inputs = blended.inputs | (behind._asdict() if behind else {})
        inputs["background"] = background
        run(self.gpu, "tiles/blend.comp", defines, groups, **inputs)

        parts = unsigned(PARTS=COMBINING_THREADS // (width * height))
        run(
            self.gpu,
            "tiles/combine.comp",
            blocks + parts + flags(FOR_TRAINING=purpose == "training"),
            (across, up, min(SPLITS_AT_ONCE, columns * rows)),
            EVERYTHING,  # for whatever reads the picture
            **inputs,
        )
        return blended

    def release(self) -> None:
        self.buffers.release()
