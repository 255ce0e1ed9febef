"""Ellipses that are already projected, for m10's NumPy passes to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shared.arrays import Color, Floats, Indices, Size
from shared.blending import splat_alpha
from shared.covariance import (
    box_sigma,
    mahalanobis_sq,
    screen_covariance,
    to_conic,
)
from shared.extent import reach_sigmas
from shared.tiles import tile_box

TILE_PX = 16  # smaller than the renderer's, as these pictures are
Pair = tuple[float, float]
# Centre, sigmas, degrees, colour, opacity and depth.
Row = tuple[Pair, Pair, float, Color, float, float]


@dataclass(frozen=True, eq=False)
class Ellipses:
    center_px: Floats
    covariance: Floats
    color: Floats
    opacity: Floats
    depth: Floats

    @property
    def box_px(self) -> Floats:
        return reach_sigmas(self.opacity)[:, None] * box_sigma(self.covariance)

    def boxes(self, size: Size, side_px: int = TILE_PX) -> Indices:
        tile_px = np.full(len(self.depth), side_px)
        return tile_box(self.center_px, self.box_px, np.array(size), tile_px)

    def alpha(self, splats: Indices, corner_px: Indices, side: int) -> Floats:
        """K splats' alphas (K, side * side) in a square, bottom row first."""
        steps = np.arange(side) + 0.5
        pixel_px = corner_px + np.dstack(np.meshgrid(steps, steps))
        offset_px = pixel_px.reshape(-1, 2) - self.center_px[splats, None]
        conic = to_conic(self.covariance[splats, None])
        distance_sq = mahalanobis_sq(offset_px, conic)
        return splat_alpha(self.opacity[splats, None], distance_sq)


def ellipses(rows: Sequence[Row]) -> Ellipses:
    center_px, sigma_px, degrees, *rest = (
        np.array(column, float) for column in zip(*rows, strict=True)
    )
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    directions = np.stack([cos, sin, -sin, cos], axis=-1).reshape(-1, 2, 2)
    covariance = screen_covariance(sigma_px[..., None] * directions)
    return Ellipses(center_px, covariance, *rest)
