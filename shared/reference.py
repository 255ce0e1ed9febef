"""The whole renderer in NumPy: slow, plain, and with no need of OpenGL.

It draws no quads and finds no eigenvectors, so it can judge those that do.
"""

import numpy as np

from shared.antialias import antialias_factor
from shared.arrays import BLACK, Color, Floats, Size
from shared.blending import over, premultiply, splat_alpha
from shared.camera import Camera
from shared.covariance import (
    BLUR_VARIANCE,
    box_sigma,
    mahalanobis_sq,
    screen_covariance,
    to_conic,
)
from shared.extent import clamp_center, reach_sigmas
from shared.harmonics import view_color, view_direction
from shared.projection import clip_to_px, project_axis, to_clip
from shared.quaternion import splat_axes
from shared.sorting import back_to_front, view_depth
from shared.splats import Splats

# Past this many sigmas, even an opaque splat is too faint to count.
REACH_SIGMAS = float(reach_sigmas(np.array(1.0)))


def project(splats: Splats, camera: Camera) -> tuple[Floats, Floats]:
    """Each splat's centre (N, 2) and covariance (N, 2, 2), in pixels."""
    camera = camera.relative_to(splats.origin)
    center_clip = to_clip(splats.centers, camera.view_projection)
    axes_px = project_axis(
        clamp_center(center_clip)[:, None],
        splat_axes(splats.rotations, splats.scales),
        camera.view_projection,
        camera.viewport,
    )
    # A capture that was trained with less blur than the usual 0.3 follows the
    # usual rule on finer pixels. So work in those, and convert back.
    fineness = BLUR_VARIANCE / splats.blur_variance
    covariance = screen_covariance(axes_px * fineness**0.5) / fineness
    return clip_to_px(center_clip, camera.viewport), covariance


def shade(
    splats: Splats, camera: Camera, covariance: Floats
) -> tuple[Floats, Floats]:
    """Each splat's colour (N, 3) and opacity (N,), as the camera sees it."""
    direction = view_direction(splats.centers, camera.position - splats.origin)
    color = view_color(splats.colors, splats.harmonics, direction)
    finer = covariance * (BLUR_VARIANCE / splats.blur_variance)
    fade = antialias_factor(finer) if splats.antialiased else 1
    return color, splats.opacities * fade


def blend(
    center_px: Floats,
    covariance: Floats,
    color: Floats,
    opacity: Floats,
    size: Size,
    background: Color = BLACK,
) -> Floats:
    """Paint N ellipses, first to last. Returns (height, width, 3)."""
    picture = np.full((size[1], size[0], 4), (*background, 0.0))
    pixel_px = np.dstack(np.meshgrid(*map(np.arange, size))) + 0.5
    conic = to_conic(covariance)
    reach_px = REACH_SIGMAS * box_sigma(covariance)
    low = np.clip(center_px - reach_px, 0, size).astype(int)
    high = np.clip(center_px + reach_px + 1, 0, size).astype(int)
    for i in np.flatnonzero((low < high).all(axis=1)):
        box = np.s_[low[i, 1] : high[i, 1], low[i, 0] : high[i, 0]]
        distance_sq = mahalanobis_sq(pixel_px[box] - center_px[i], conic[i])
        alpha = splat_alpha(opacity[i], distance_sq)
        picture[box] = over(premultiply(color[i], alpha), picture[box])
    return picture[::-1, :, :3]  # pictures start at the top


def render(
    splats: Splats, camera: Camera, background: Color = BLACK
) -> Floats:
    """The picture (height, width, 3) that `camera` takes of `splats`.

    Those that move are drawn at time 0: pass `splats.at(time)` for another.
    """
    splats = splats.at(0)
    depth = view_depth(splats.centers, camera.relative_to(splats.origin).view)
    order = back_to_front(depth)
    in_range = (depth >= camera.near) & (depth <= camera.far)
    splats = splats[order[in_range[order]]]
    center_px, covariance = project(splats, camera)
    color, opacity = shade(splats, camera, covariance)
    return blend(
        center_px, covariance, color, opacity, camera.size, background
    )
