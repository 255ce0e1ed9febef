"""Whole pictures with no OpenGL.

This is m10's blend, arranged to suit NumPy. `blend.py` draws the same picture,
but takes several times as long, since it keeps all that the gradient needs.
"""

from itertools import pairwise

import numpy as np

from shared.arrays import BLACK, Bytes, Color, Floats, Size
from shared.blending import splat_alpha
from shared.camera import Camera
from shared.covariance import to_conic
from shared.extent import reach_sigmas
from shared.fit.cpu.project import project
from shared.pictures import to_bytes
from shared.screen import Ellipses
from shared.tiles import TILE_PX, bin_splats, tile_boxes, tile_pixels

# A tile's pixel centres, from its middle. Any splat's distance_sq is a sum of
# multiples of these six terms, so one matrix product gives all of a tile's.
Y, X = np.indices((TILE_PX, TILE_PX)).reshape(2, -1) - (TILE_PX - 1) / 2
TERMS = np.array([X * X, 2 * X * Y, Y * Y, 2 * X, 2 * Y, X**0], np.float32)


def distances_sq(conic: Floats, middle_px: Floats) -> Floats:
    """From K splats to a tile's pixels (K, 256), given its middle's offset."""
    slope = np.vecdot(conic, middle_px[:, None])
    squares = conic[:, 0, 0], conic[:, 0, 1], conic[:, 1, 1]
    factors = np.column_stack([*squares, slope, np.vecdot(slope, middle_px)])
    return factors.astype(np.float32) @ TERMS


def blend_all(alpha: Floats, color: Floats) -> Floats:
    """The pixels (P, 3) of K layers: alpha (K, P) and colour (K, 3)."""
    transmittance = 1 - alpha
    for front, back in pairwise(transmittance):  # `cumprod` is slower
        back *= front
    alpha[1:] *= transmittance[:-1]
    return alpha.T @ color


def whole_picture(
    ellipses: Ellipses, size: Size, background: Color = BLACK
) -> Bytes:
    """Every pixel (height, width, 3), top row first."""
    lists = bin_splats(tile_boxes(ellipses, size), size)
    conic = to_conic(ellipses.covariance)
    opacity, color = (part.astype(np.float32) for part in ellipses[2:])
    # The background gets what the splats' weights leave of 1. So take it from
    # each splat's colour, blend on black, and add it to every pixel.
    color -= np.array(background, np.float32)
    reach_sq = reach_sigmas(opacity) ** 2
    pixels = np.zeros((*np.multiply(lists.lengths.shape, TILE_PX), 3))
    for row, column in np.argwhere(lists.lengths):
        splats = lists.of(row, column)
        middle_px = TILE_PX * (np.array([column, row]) + 0.5)
        offset_px = middle_px - ellipses.center_px[splats]
        distance_sq = distances_sq(conic[splats], offset_px)
        # A box's corners hold tiles that its ellipse misses.
        met = distance_sq.min(axis=1) <= reach_sq[splats]
        alpha = splat_alpha(opacity[splats[met], None], distance_sq[met])
        tile = blend_all(alpha, color[splats[met]])
        pixels[tile_pixels(row, column)] = tile.reshape(TILE_PX, TILE_PX, 3)
    return to_bytes(pixels[: size[1], : size[0]][::-1] + background)


def retake(stored: Floats, camera: Camera, background: Color = BLACK) -> Bytes:
    """What a camera sees of a table (N, 14)."""
    ellipses, _ = project(stored, camera)
    return whole_picture(ellipses, camera.size, background)
