"""How a picture is cut up. Every shader takes these numbers from here."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from shared.arrays import Size
from shared.gl.compute import unsigned
from shared.gl.source import Defines


class Grid(NamedTuple):
    columns: int
    rows: int
    tile_px: int


@dataclass(frozen=True)
class Tiling:
    block_px: int = 8  # the height of what 32 threads blend together
    strips: int = 8  # across a tile, and as many down
    max_columns: int = 32  # of tiles: each needs a bin of the sort
    max_rows: int = 18
    # A list that has more than one in `split_share` of all pairs is split into
    # segments, of `min_segment` pairs or more, as far as layers of so many
    # pixels in all allow. See shaders/tiles/plan.glsl.
    split_share: int = 48
    min_segment: int = 512
    layer_pixels: int = 1 << 22

    def __post_init__(self) -> None:
        if not (
            self.block_px in (8, 16)  # a whole number of pixels a thread
            and self.strips in (1, 2, 4, 8)  # a pair has 3 bits for one
            and self.max_columns in (8, 16, 32)  # a box has 8 bits a strip
            and self.max_rows <= self.max_columns
            and self.min_segment >= 32  # a word of a strip's mask
            and 64 <= self.max_tiles <= 1024  # one workgroup plans them all
        ):
            raise ValueError(f"the shaders cannot work with {self}")

    @property
    def max_tiles(self) -> int:
        return self.max_columns * self.max_rows

    @property
    def levels(self) -> int:
        """Doubled this often, one tile is the whole picture."""
        return self.max_columns.bit_length() - 1

    @cached_property
    def defines(self) -> Defines:
        return unsigned(
            STRIPS=self.strips,
            MAX_COLUMNS=self.max_columns,
            MAX_TILES=self.max_tiles,
            LEVELS=self.levels,
            SPLIT_SHARE=self.split_share,
            MIN_SEGMENT=self.min_segment,
        )

    def grid(self, size: Size) -> Grid:
        """A strip is one block wide, doubled until the tiles all fit."""
        width, height = size
        side = self.strips * self.block_px
        while width > self.max_columns * side or height > self.max_rows * side:
            side *= 2
        return Grid(-(-width // side), -(-height // side), side)
