"""The worked numbers of m07 to m09."""

import numpy as np

from shared.activation import SH_DC
from shared.antialias import antialias_factor
from shared.arrays import Floats
from shared.blending import MIN_ALPHA, gaussian
from shared.camera import Camera
from shared.covariance import BLUR_VARIANCE, box_sigma, screen_covariance
from shared.exact import ray_distance_sq
from shared.extent import MAX_NDC, clamp_center, reach_sigmas
from shared.fast_sort import sort_keys
from shared.harmonics import sh_basis, view_color, view_direction
from shared.projection import clip_to_px, project_axis, to_clip
from shared.quad import QUAD_SIGMAS
from shared.scenes.seascape import SKY_RADIUS
from shared.splats import HARMONIC_COUNTS
from tools.figures.writing import tex

CAMERA = Camera(np.zeros(3), np.eye(3), (500, 500), (640, 480))
# A round splat far to the right of that camera, and barely in front of it.
BESIDE, BESIDE_SIGMA = np.array([10, 0, -0.3]), 0.3
OPACITIES = np.array([1.0, 0.02])  # an opaque splat and a faint one
WIRE_SIGMA_PX = 0.15  # across a splat that is much thinner than a pixel


def beside_px(*, clamped: bool) -> tuple[float, float]:
    """That splat's centre, from the picture's middle, and its sigma, in x."""
    matrix, viewport = CAMERA.view_projection, CAMERA.viewport
    center_clip = to_clip(BESIDE, matrix)
    slope_at = clamp_center(center_clip) if clamped else center_clip
    axes = BESIDE_SIGMA * np.eye(3)
    axes_px = project_axis(slope_at, axes, matrix, viewport)
    offset_px = clip_to_px(center_clip, viewport) - viewport / 2
    return offset_px[0], box_sigma(screen_covariance(axes_px))[0]


def numbers_m07() -> dict[str, str]:
    offset_px, smeared_px = beside_px(clamped=False)
    _, clamped_px = beside_px(clamped=True)
    reach = reach_sigmas(OPACITIES)
    depth = np.array([2.01, 2.0, 100_000, -1.0])
    keys = sort_keys(depth)
    return {
        "sigma": tex(BESIDE_SIGMA),
        "x": tex(BESIDE[0]),
        "depth": tex(-BESIDE[2]),
        "offset_px": f"{offset_px:,.0f}",
        "smeared_px": f"{smeared_px:,.0f}",
        "smear": f"{100 * gaussian(np.square(offset_px / smeared_px)):.0f}",
        "clamped_px": f"{clamped_px:,.0f}",
        "clamped_sigmas": f"{offset_px / clamped_px:.0f}",
        "margin": f"{100 * (MAX_NDC - 1) / 2:.0f}",
        "faint": tex(OPACITIES[1]),
        "opaque_reach": tex(reach[0], 2),
        "faint_reach": tex(reach[1], 2),
        "faint_share": f"{100 * (reach[1] / QUAD_SIGMAS) ** 2:.0f}",
        "sky": f"{SKY_RADIUS:,.0f}",
        "step": tex(SKY_RADIUS / 0xFFFF, 2),
        "key_rows": "\n".join(
            f"| {i} | ${tex(depth[i])}$ | `{key.hex(' ', 4)}` |"
            for i in np.argsort(keys)
            for key in [int(keys[i]).to_bytes(8, signed=True)]
        ),
    }


def numbers_m08() -> dict[str, str]:
    harmonics = np.array([(0, 0, 0), (1.0, 0, 0), (0, 0, 0)])  # f_rest_1 = 1
    grey, center = np.full(3, 0.5), np.array([0, 0, 2.0])

    def seen_from(*position: float) -> str:
        direction = view_direction(center, np.array(position))
        return tex(view_color(grey, harmonics, direction))

    rest = 3 * HARMONIC_COUNTS[-1]
    return {
        "dc": tex(SH_DC),
        "linear": tex(sh_basis(np.array([0, 0, 1.0]))[2]),
        "center": tex(center),
        "front": seen_from(0, 0, 0),
        "side": seen_from(2, 0, 2),
        "back": seen_from(0, 0, 4),
        "rest": str(rest),
        # Beside those: centre, scales, rotation, opacity and base colour.
        "all": str(rest + 3 + 3 + 4 + 1 + 3),
    }


def row_ink(variance: float, position_px: Floats) -> Floats:
    """Alpha summed along a row of pixels, for a splat at each position."""
    offset_px = np.arange(-8, 8)[:, None] + 0.5 - position_px
    return gaussian(offset_px**2 / variance).sum(axis=0)


def numbers_m09() -> dict[str, str]:
    def factor(variance: float) -> Floats:
        return antialias_factor((variance + BLUR_VARIANCE) * np.eye(2))

    def flicker(variance: float) -> str:
        most, least = row_ink(variance, np.array([0.5, 0]))
        return f"{100 * (most - least) / (most + least):.1f}"

    speck, large = 0.1, 100
    offset, ray = np.array([1.0, 0, 5]), np.array([0, 0, -1.0])
    scale = np.array([0.5, 1, 2])
    return {
        "wire": tex(WIRE_SIGMA_PX),
        "speck": tex(speck),
        "speck_flicker": flicker(speck),
        "blur_flicker": flicker(BLUR_VARIANCE),
        "blurred": tex(speck + BLUR_VARIANCE),
        "gain": tex(1 / factor(speck)),
        "factor": tex(factor(speck)),
        "large": tex(large),
        # Where variance / (variance + blur), the factor, is MIN_ALPHA.
        "lost_px": tex(np.sqrt(BLUR_VARIANCE / (1 / MIN_ALPHA - 1)), 2),
        "large_factor": tex(factor(large)),
        "scale": tex(scale),
        "offset": tex(offset),
        "ray": tex(ray),
        "origin": tex(offset / scale),
        "along": tex(ray / scale),
        "distance_sq": tex(ray_distance_sq(offset, ray, np.diag(scale))),
    }
