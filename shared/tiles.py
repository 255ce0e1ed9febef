"""The tile renderer in NumPy: from boxes to lists, and on to pixels."""

from typing import NamedTuple

import numpy as np

from shared.arrays import Floats, Indices, Size
from shared.blending import splat_alpha
from shared.covariance import box_sigma, mahalanobis_sq, to_conic
from shared.extent import reach_sigmas
from shared.screen import Ellipses
from shared.system.errors import WorkshopError

TILE_PX = 16  # a tile's side, as in the papers
# The transmittance at which a blend may stop: even white behind that would
# add only half a step of an 8-bit colour.
MIN_LIGHT = 2e-3
# The most (tile, splat) pairs in all the lists. At 4 bytes each they take
# 128 MB, which is as large as some drivers let a storage buffer be.
MAX_PAIRS = 2**25


class TileLists(NamedTuple):
    """Every tile's splats, nearest first. Rows count from the bottom."""

    entries: Indices  # (pairs,) splats' numbers: all the lists, end to end
    starts: Indices  # (rows, columns) where each list starts in `entries`
    lengths: Indices  # (rows, columns)

    def of(self, row: int, column: int) -> Indices:
        """One tile's list."""
        start = self.starts[row, column]
        return self.entries[start : start + self.lengths[row, column]]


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
    copies = np.maximum(last - first + 1, 0)
    item = np.repeat(np.arange(len(first)), copies)
    # Each item's copies are numbered 0, 1, 2, ... and go to bins in a run.
    number = np.arange(len(item)) - exclusive_scan(copies)[item]
    bin_of = first[item] + number
    # NumPy sorts small integers by their digits, which is much faster.
    keys = bin_of.astype(np.min_scalar_type(bins))
    order = np.argsort(keys, kind="stable")
    return item[order], bin_of[order]
    # endregion deal


def require_room(boxes: Indices) -> None:
    """Refuse boxes of tiles (N, 4) whose lists would not fit in a buffer."""
    pairs = (boxes[:, 2:] - boxes[:, :2] + 1).prod(axis=1).sum()
    if pairs > MAX_PAIRS:
        raise WorkshopError(
            f"this view has {pairs:,} (tile, splat) pairs, and the lists hold "
            f"{MAX_PAIRS:,}. Try a smaller --size, or `python -m viewer view`."
        )


# region bin_splats
def tile_boxes(ellipses: Ellipses, size: Size) -> Indices:
    """Each ellipse's box of tiles (N, 4), in a picture of this size."""
    reach = reach_sigmas(ellipses.opacity)
    box_px = reach[:, None] * box_sigma(ellipses.covariance)
    tile_px = np.full(len(box_px), TILE_PX)
    return tile_box(ellipses.center_px, box_px, np.array(size), tile_px)


def bin_splats(boxes: Indices, size: Size) -> TileLists:
    """The lists for boxes of tiles (N, 4) that come nearest first."""
    require_room(boxes)
    columns, rows = np.ceil(np.divide(size, TILE_PX)).astype(int)
    left, bottom, right, top = boxes.T
    # A copy of each splat for each of its rows; then for each tile in it.
    splat, row = deal(bottom, top, rows)
    first, last = row * columns + left[splat], row * columns + right[splat]
    copy, tile = deal(first, last, rows * columns)
    lengths = np.bincount(tile, minlength=rows * columns)
    starts, grid = exclusive_scan(lengths), (rows, columns)
    return TileLists(splat[copy], starts.reshape(grid), lengths.reshape(grid))
    # endregion bin_splats


# region blend_under
def blend_under(alpha: Floats, color: Floats) -> tuple[Floats, Floats, int]:
    """Blend K splats into P pixels, nearest first, until all are opaque.

    Takes alpha (K, P) and colour (K, 3). Returns the pixels' colour (P, 3),
    their transmittance (P,), and how many splats it took.
    """
    total = np.zeros((alpha.shape[1], 3))
    transmittance = np.ones(alpha.shape[1])
    taken = 0
    while taken < len(alpha) and transmittance.max() > MIN_LIGHT:
        weight = alpha[taken] * transmittance
        total += weight[:, None] * color[taken]
        transmittance -= weight
        taken += 1
    return total, transmittance, taken
    # endregion blend_under


def tile_pixels(row: int, column: int) -> tuple[slice, slice]:
    """Where a tile is, in a picture whose bottom row comes first."""
    y, x = row * TILE_PX, column * TILE_PX
    return slice(y, y + TILE_PX), slice(x, x + TILE_PX)


def tile_alpha(
    ellipses: Ellipses, splats: Indices, row: int, column: int
) -> Floats:
    """The alpha (K, 256) of K splats at a tile's pixels, row by row."""
    y, x = np.mgrid[tile_pixels(row, column)] + 0.5
    pixel_px = np.column_stack([x.ravel(), y.ravel()])
    offset_px = pixel_px - ellipses.center_px[splats, None]
    conic = to_conic(ellipses.covariance[splats, None])
    distance_sq = mahalanobis_sq(offset_px, conic)
    return splat_alpha(ellipses.opacity[splats, None], distance_sq)


def blend_tiles(
    ellipses: Ellipses, lists: TileLists
) -> tuple[Floats, Indices]:
    """Blend every tile's list: what m10's compute shader does.

    Returns premultiplied pixels (16 * rows, 16 * columns, 4), bottom row
    first, and how many splats each tile (rows, columns) took.
    """
    rows, columns = lists.lengths.shape
    pixels = np.zeros((rows * TILE_PX, columns * TILE_PX, 4))
    taken = np.zeros((rows, columns), int)
    for row, column in np.argwhere(lists.lengths):
        splats = lists.of(row, column)
        color, transmittance, taken[row, column] = blend_under(
            tile_alpha(ellipses, splats, row, column), ellipses.color[splats]
        )
        tile = np.column_stack([color, 1 - transmittance])
        pixels[tile_pixels(row, column)] = tile.reshape(TILE_PX, TILE_PX, 4)
    return pixels, taken
