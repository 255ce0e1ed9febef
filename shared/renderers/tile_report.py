"""What the tile renderer did in one frame, read back in order to teach it."""

from dataclasses import dataclass

import numpy as np

from shared.arrays import BLACK, Indices
from shared.camera import Camera
from shared.gl.target import Target
from shared.renderers.settings import AS_TRAINED
from shared.renderers.tile_sort import LEVEL_WORD
from shared.renderers.tiles import TileRenderer
from shared.tiles import BLOCK_PX, MAX_TILES, tile_bits


@dataclass(frozen=True, eq=False)
class TileReport:
    """The arrays have an entry for each block, with the bottom row first."""

    target: Target
    tile_px: int
    pairs: int
    lengths: Indices  # of the list of the block's tile
    walked: Indices  # how much of that list the block needed


def report_frame(renderer: TileRenderer, camera: Camera) -> TileReport:
    columns, rows = (-(-side // BLOCK_PX) for side in camera.size)
    buffer = renderer.gpu.ctx.buffer(reserve=4 * columns * rows)
    renderer.make_lists(camera, AS_TRAINED)
    target = renderer.blend(camera.size, BLACK, walked=buffer)
    walked = np.frombuffer(buffer.read(), np.int32).reshape(rows, columns)
    buffer.release()

    level = np.frombuffer(renderer.sort.frame.read(), np.int32)[LEVEL_WORD]
    tile_px = 1 << (tile_bits(camera.size) + int(level))
    starts = np.frombuffer(renderer.starts.read(), np.int32)
    y, x = np.indices((rows, columns)) * BLOCK_PX // tile_px
    tiles = y * MAX_TILES + x
    lengths = starts[tiles + 1] - starts[tiles]
    return TileReport(
        target, tile_px, int(starts[tiles.max() + 1]), lengths, walked
    )
