"""The tile renderer's passes, stated in NumPy: from boxes to sorted lists."""

from functools import cache
from typing import NamedTuple

import numpy as np

from shared.arrays import Floats, Indices, Size

BLOCK_PX = 8  # a side of the square that 32 threads blend together
STRIPS = 8  # across a tile, and as many down
MAX_COLUMNS, MAX_ROWS = 32, 18  # of tiles: a bin for each fits shared memory
MAX_TILES = MAX_COLUMNS * MAX_ROWS
DIGIT_BITS = 9  # three such digits order depths that differ 65,000-fold
# A block stops when no pixel lets more through: half an 8-bit step.
MIN_LIGHT = 2e-3


class TileGrid(NamedTuple):
    columns: int
    rows: int
    tile_px: int


@cache
def tile_grid(size: Size) -> TileGrid:
    """A strip is one block wide, doubled until the tiles are few enough."""
    tile_px = STRIPS * BLOCK_PX
    while size[0] > MAX_COLUMNS * tile_px or size[1] > MAX_ROWS * tile_px:
        tile_px *= 2
    return TileGrid(-(-size[0] // tile_px), -(-size[1] // tile_px), tile_px)


def digit_count(bits: int) -> int:
    """How many rounds it takes to sort keys of so many bits."""
    return max(-(-bits // DIGIT_BITS), 1)


# region tile_box
def tile_box(
    center_px: Floats, box_px: Floats, viewport: Floats, tile_px: Floats
) -> Indices:
    """The first and last tile, x y x y (..., 4), with a pixel in a box.

    A pixel is in the box if its centre is. With none, it is (1, 1, 0, 0).
    """
    first_px = np.maximum(np.ceil(center_px - box_px - 0.5), 0)
    last_px = np.minimum(np.floor(center_px + box_px - 0.5), viewport - 1)
    empty = (first_px > last_px).any(axis=-1, keepdims=True)
    box = np.concatenate([first_px, last_px], axis=-1) // tile_px[..., None]
    return np.where(empty, (1, 1, 0, 0), box).astype(int)
    # endregion tile_box


# region exclusive_scan
def exclusive_scan(counts: Indices) -> Indices:
    """For each count (N,), the sum of those before it."""
    return np.cumsum(counts) - counts
    # endregion exclusive_scan


# region deal
def deal(first: Indices, last: Indices, bins: int) -> tuple[Indices, Indices]:
    """Deal item i into each bin from first[i] to last[i], keeping order.

    Returns, for each place in the result, its item and its bin.
    """
    counts = np.zeros(bins, int)  # step 1: count
    for low, high in zip(first, last, strict=True):
        counts[low : high + 1] += 1
    next_place = exclusive_scan(counts)  # step 2: scan
    items = np.empty(counts.sum(), int)  # step 3: scatter
    for item, (low, high) in enumerate(zip(first, last, strict=True)):
        items[next_place[low : high + 1]] = item
        next_place[low : high + 1] += 1
    return items, np.repeat(np.arange(bins), counts)
    # endregion deal


# region radix_order
def radix_order(depth: Floats) -> Indices:
    """Indices (N,) of positive depths (N,), nearest first, ties by index."""
    keys = depth.astype(np.float32).view(np.uint32).astype(int)
    keys -= keys.min(initial=keys.max(initial=0))
    order: Indices = np.arange(len(keys))
    bins = 1 << DIGIT_BITS
    for k in range(digit_count(int(keys.max(initial=0)).bit_length())):
        digit = (keys[order] >> k * DIGIT_BITS) % bins  # lowest first
        order = order[deal(digit, digit, bins)[0]]
    return order
    # endregion radix_order


# region tile_lists
def tile_lists(boxes: Indices, order: Indices) -> tuple[Indices, Indices]:
    """Every tile's splats in `order`, end to end, and each entry's tile.

    `boxes` (N, 4) are from `tile_box`. A tile's number is row * 32 + column.
    """
    runs = [
        (splat, row * MAX_COLUMNS + left, row * MAX_COLUMNS + right)
        for splat, (left, low, right, top) in zip(
            order, boxes[order], strict=True
        )
        for row in range(low, top + 1)
    ]
    splats, first, last = np.array(runs, int).reshape(-1, 3).T
    items, tiles = deal(first, last, MAX_TILES)
    return splats[items], tiles
    # endregion tile_lists


# region strip_bits
def strip_bits(boxes: Indices, tile: Indices, strips: int) -> Indices:
    """A 1 for each strip of `tile` (2,) that each box (N, 4) meets.

    The boxes are counted in strips, and a tile is `strips` wide. The result
    (2, strips, N) has the vertical strips, and then the horizontal.
    """
    strip = strips * tile[:, None, None] + np.arange(strips)[:, None]
    first, last = boxes.T[:2, None], boxes.T[2:, None]
    return ((first <= strip) & (strip <= last)).astype(int)


def block_list(bits: Indices, column: int, row: int) -> Indices:
    """The places, in a tile's list, of the boxes that meet one block."""
    return np.flatnonzero(bits[0, column] & bits[1, row])
    # endregion strip_bits
