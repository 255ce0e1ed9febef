"""Which splats make one pixel, and how much each gives to it."""

from dataclasses import dataclass, replace

import numpy as np

from shared import activation, reference
from shared.arrays import Floats, Indices
from shared.blending import splat_alpha, transmittance
from shared.camera import Camera
from shared.covariance import mahalanobis_sq, to_conic
from shared.extent import MAX_NDC
from shared.projection import clip_to_px, to_clip
from shared.renderers.settings import Settings
from shared.sorting import back_to_front, view_depth
from shared.splats import Splats

BLOCK = 1 << 16  # splats tested at a time, to stay in the CPU's cache


@dataclass(frozen=True)
class Layer:
    """One splat's part in a pixel."""

    index: int
    depth: float
    center_px: Floats  # (2,)
    covariance: Floats  # (2, 2)
    color: Floats  # (3,), as seen from this camera
    alpha: float
    share: float  # of the pixel: alpha times the light that reaches it


def nearby(
    splats: Splats, camera: Camera, pixel: Floats, scale: float
) -> Indices:
    """The splats that could reach a pixel, taking each for a ball.

    That is generous, and far cheaper than projecting every covariance.
    """
    # The most pixels that a unit length can cover, at a depth of 1.
    farthest_px = MAX_NDC * camera.viewport / 2 + np.abs(camera.shift_px)
    stretch = np.hypot(max(camera.focal_px), np.hypot(*farthest_px))
    view_projection = camera.view_projection
    found = []
    for start in range(0, len(splats), BLOCK):
        block = slice(start, start + BLOCK)
        clip = to_clip(splats.centers[block], view_projection)
        clip[:, 3] = np.where(clip[:, 3] >= camera.near, clip[:, 3], np.nan)
        x, y = (clip_to_px(clip, camera.viewport) - pixel).T
        largest = np.maximum.reduce(list(np.abs(splats.scales[block].T)))
        sigma_px = stretch * scale * largest / clip[:, 3]
        variance = sigma_px**2 + splats.blur_variance
        reaches = x * x + y * y <= reference.REACH_SIGMAS**2 * variance
        found.append(start + np.flatnonzero(reaches))
    return np.concatenate(found)


def layers_at(
    splats: Splats, camera: Camera, pixel: Floats, settings: Settings
) -> list[Layer]:
    """The splats at a pixel's centre (2,), nearest first."""
    camera = camera.relative_to(splats.origin)
    indices = nearby(splats, camera, pixel, settings.scale)
    depth = view_depth(splats.centers[indices], camera.view)
    order = back_to_front(depth)[::-1]
    indices, depth = indices[order], depth[order]
    some = splats[indices]
    some = replace(
        some,
        scales=some.scales * settings.scale,
        harmonics=some.harmonics[:, : settings.harmonic_count(some)],
        antialiased=settings.antialiased(some),
        origin=np.zeros(3),
    )
    center_px, covariance = reference.project(some, camera)
    color, opacity = reference.shade(some, camera, covariance)
    distance_sq = mahalanobis_sq(pixel - center_px, to_conic(covariance))
    alpha = splat_alpha(opacity, distance_sq)
    share = alpha * transmittance(alpha)
    return [
        Layer(
            int(indices[i]),
            float(depth[i]),
            center_px[i],
            covariance[i],
            color[i],
            float(alpha[i]),
            float(share[i]),
        )
        for i in np.flatnonzero(alpha)
    ]


def surface_depth(layers: list[Layer]) -> float:
    """The depth by which half of the pixel's colour has been laid down."""
    so_far = np.cumsum([layer.share for layer in layers])
    return layers[np.searchsorted(so_far, so_far[-1] / 2)].depth


def details(splats: Splats, layer: Layer) -> dict[str, str]:
    """A splat's values as a PLY stores them, and its covariance on screen."""
    i = layer.index
    (a, b), (_, c) = layer.covariance
    values = {
        "x y z": splats.origin + splats.centers[i],
        "scale (log)": activation.stored_scale(splats.scales[i]),
        "rot (wxyz)": splats.rotations[i],
        "opacity (logit)": [activation.stored_opacity(splats.opacities[i])],
        "f_dc": activation.stored_color(splats.colors[i]),
    }
    texts = {n: "  ".join(f"{x:.4g}" for x in v) for n, v in values.items()}
    return texts | {
        "covariance (px)": f"[{a:.4g}  {b:.4g};  {b:.4g}  {c:.4g}]"
    }
