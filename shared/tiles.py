"""The tile renderer's passes, stated in NumPy: from boxes to sorted lists."""

from functools import cache

import numpy as np

from shared.arrays import Floats, Indices, Size

TILE_BITS = 4  # 16 pixels: smaller makes more pairs, larger longer lists
BLOCK_PX = 8  # a quarter of a tile, which 32 threads blend together
MAX_TILES = 256  # along a side, so that a column or a row fits a byte
DIGIT_BITS = 9  # three such digits order depths that differ 65,000-fold
# A block stops when no pixel lets more through: half an 8-bit step.
MIN_LIGHT = 2e-3


@cache
def tile_bits(size: Size) -> int:
    """Tiles are 2 to this power wide: more, where a picture has too many."""
    return max(TILE_BITS, ((max(size) - 1) // MAX_TILES).bit_length())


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

    `boxes` (N, 4) are from `tile_box`. A tile's number is row * 256 + column.
    """
    items, columns = deal(boxes[order, 0], boxes[order, 2], MAX_TILES)
    splats = order[items]
    items, rows = deal(boxes[splats, 1], boxes[splats, 3], MAX_TILES)
    return splats[items], rows * MAX_TILES + columns[items]
    # endregion tile_lists


# region tile_starts
def tile_starts(tiles: Indices, count: int) -> Indices:
    """Where the lists of tiles 0 to `count` start (count + 1,)."""
    return np.searchsorted(tiles, np.arange(count + 1))
    # endregion tile_starts
