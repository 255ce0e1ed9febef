"""The lessons' worked numbers. From m02 on they follow a single splat."""

import numpy as np

from milestones import m03
from shared import activation
from shared.arrays import Floats
from shared.blending import gaussian, over, premultiply
from shared.camera import (
    FIELD_OF_VIEW_DEG,
    TOY_FAR,
    Camera,
    focal_length,
    look_at,
)
from shared.covariance import (
    BLUR_VARIANCE,
    box_sigma,
    mahalanobis_sq,
    screen_covariance,
    to_conic,
)
from shared.ellipse import eigenvalues, ellipse_axes, major_direction
from shared.projection import clip_to_px, offset_clip, project_axis, to_clip
from shared.quad import QUAD_SIGMAS
from shared.quaternion import rotation_matrix, splat_axes
from shared.scenes.toy import BLUE, ORANGE
from tools.figures.writing import tex

# Chosen so that a reader can follow each step on paper: the projected axes
# are whole pixels, and the eigenvalues need the root of a perfect square.
CAMERA = Camera(
    np.array([0.0, 0.0, 5.0]), np.eye(3), (500, 500), (640, 480), far=TOY_FAR
)
CENTER = np.array([2.0, 1.0, 0.0])
SCALE = np.array([0.1, 0.04, 0.3])

CENTER_CLIP = to_clip(CENTER, CAMERA.view_projection)
AXES_PX = project_axis(
    CENTER_CLIP, np.diag(SCALE), CAMERA.view_projection, CAMERA.viewport
)
COVARIANCE = screen_covariance(AXES_PX)


def to_px(point: Floats) -> Floats:
    """Where the example's camera sees world points (..., 3), exactly."""
    return clip_to_px(to_clip(point, CAMERA.view_projection), CAMERA.viewport)


def numbers_primer() -> dict[str, str]:
    matrix = np.array([[2.0, -1.0], [1.0, 1.0]])
    vector = np.array([1.0, 2.0])
    return {
        "matrix": tex(matrix),
        "first": tex(matrix[:, :1]),
        "second": tex(matrix[:, 1:]),
        "vector": tex(vector),
        "product": tex(matrix @ vector),
        "wrong": tex(vector @ matrix),
    }


def numbers_m01() -> dict[str, str]:
    sigma, opacity, offset = 20, 0.8, np.array([12, 16])
    distance_sq = np.sum((offset / sigma) ** 2)
    alpha = opacity * gaussian(distance_sq)
    orange = premultiply(np.array(ORANGE), alpha)
    blue = premultiply(np.array(BLUE), np.array(0.5))
    return {
        "sigma": tex(sigma),
        "opacity": tex(opacity),
        "offset": tex(offset),
        "offset_sigma": tex(offset / sigma),
        "distance_sq": tex(distance_sq),
        "gaussian": tex(gaussian(distance_sq)),
        "alpha": tex(alpha),
        "color": tex(ORANGE),
        "orange": tex(orange, 2),
        "blue": tex(blue, 2),
        "blue_over": tex(over(blue, orange), 2),
        "orange_over": tex(over(orange, blue), 2),
        "two_halves": tex(over(blue, blue)[3]),
        **{
            f"percent_{r}": tex(100 * gaussian(np.array(r * r)), 1)
            for r in (1, 2, 3)
        },
    }


def numbers_faint_layers() -> dict[str, str]:
    count, alpha, color = 300, 0.01, np.array([0.8, 0.5, 0.2])
    layer = premultiply(color, np.array(alpha))
    exact: Floats = np.zeros(4)
    rounded = exact.copy()
    for _ in range(count):
        exact = over(layer, exact)
        rounded = np.round(255 * over(layer, rounded)) / 255
    return {
        "count": tex(count),
        "alpha": tex(alpha),
        "color": tex(color),
        "exact": tex(255 * exact[:3], 0),
        "rounded": tex(255 * rounded[:3], 0),
    }


def numbers_m02() -> dict[str, str]:
    side = look_at((3, 0, 0), (0, 0, 0))
    return {
        "position": tex(CAMERA.position),
        "size": "{} × {}".format(*CAMERA.size),
        "focal": tex(CAMERA.focal_px[0]),
        "toy_focal": tex(focal_length(CAMERA.size[1], FIELD_OF_VIEW_DEG), 0),
        "center": tex(CENTER),
        "view": tex(to_clip(CENTER, CAMERA.view)[:3]),
        "clip": tex(CENTER_CLIP),
        "ndc": tex(CENTER_CLIP[:2] / CENTER_CLIP[3]),
        "px": tex(to_px(CENTER)),
        "side_position": tex(side.position),
        "side_view": tex(side.view),
        "side_origin": tex(to_clip(np.zeros(3), side.view)[:3]),
    }


def numbers_m03() -> dict[str, str]:
    axis = np.diag(SCALE)[2]
    delta = CAMERA.view_projection @ np.append(axis, 0)
    errors = (
        m03.largest_error_px(length * m03.AXES, m03.ORBIT.camera(CAMERA.size))
        for length in (0.5, 1, 2)
    )
    return {
        "scale": tex(SCALE),
        "axis": tex(axis),
        "c_xy": tex(CENTER_CLIP[:2]),
        "c_w": tex(CENTER_CLIP[3]),
        "delta_xy": tex(delta[:2]),
        "delta_w": tex(delta[3]),
        "axis_ndc": tex(AXES_PX[2] * 2 / CAMERA.viewport, 4),
        "half_viewport": tex(CAMERA.viewport / 2),
        "near_end": tex(to_px(CENTER + axis) - to_px(CENTER), 2),
        "far_end": tex(to_px(CENTER - axis) - to_px(CENTER), 2),
        **{f"d{i}": tex(d) for i, d in enumerate(AXES_PX, 1)},
        **{f"error{i}": tex(e, 1) for i, e in enumerate(errors, 1)},
    }


def numbers_m04() -> dict[str, str]:
    conic = to_conic(COVARIANCE)
    along, across = np.array([12.0, 4.0]), np.array([-4.0, 12.0])
    corner_sq = np.array(0.5**2 + 0.5**2)
    numbers = {
        "covariance": tex(COVARIANCE),
        "determinant": tex(np.linalg.det(COVARIANCE), 1),
        "conic": tex(conic, 5),
        "box": tex(QUAD_SIGMAS * box_sigma(COVARIANCE), 1),
        "length": tex(np.linalg.norm(along), 1),
        "blur_sigma": tex(np.sqrt(BLUR_VARIANCE), 2),
        "corner_percent": tex(100 * gaussian(corner_sq / BLUR_VARIANCE), 0),
        **{f"outer{i}": tex(np.outer(d, d)) for i, d in enumerate(AXES_PX, 1)},
    }
    for name, offset in {"along": along, "across": across}.items():
        distance_sq = mahalanobis_sq(offset, conic)
        numbers[name] = tex(offset)
        numbers[f"{name}_sq"] = tex(distance_sq, 2)
        numbers[f"{name}_gaussian"] = tex(gaussian(distance_sq), 2)
    return numbers


def numbers_m05() -> dict[str, str]:
    (a, b), (_, c) = COVARIANCE
    large, small = eigenvalues(COVARIANCE)
    major, axes = major_direction(COVARIANCE), ellipse_axes(COVARIANCE)
    corner_px = QUAD_SIGMAS * axes.sum(axis=0)
    corner_clip = offset_clip(CENTER_CLIP, corner_px, CAMERA.viewport)
    share = np.linalg.det(axes) / box_sigma(COVARIANCE).prod()
    return {
        "b": tex(b),
        "half_difference": tex((a - c) / 2),
        "middle": tex((large + small) / 2),
        "radius": tex((large - small) / 2),
        "large": tex(large),
        "small": tex(small),
        "sigma1": tex(np.sqrt(large), 2),
        "sigma2": tex(np.sqrt(small), 2),
        "gap": tex(large - c),
        "major": tex(major),
        "degrees": tex(np.degrees(np.arctan2(major[1], major[0])), 1),
        "long": tex(axes[0], 2),
        "short": tex(axes[1], 2),
        "corner_px": tex(corner_px, 1),
        "corner_ndc": tex(corner_px * 2 / CAMERA.viewport),
        "corner_offset": tex((corner_clip - CENTER_CLIP)[:2]),
        "landed": tex(clip_to_px(corner_clip, CAMERA.viewport), 1),
        "share_percent": tex(100 * share, 0),
    }


def numbers_m06() -> dict[str, str]:
    log_scale, logit = np.array([-2.3, -3.2, -1.2]), np.array(-1.5)
    quaternion, f_dc = np.array([1.6, 0, 0, 1.2]), np.array([1.8, 0.2, -1.2])
    scale = activation.activate_scale(log_scale)
    rotation = activation.activate_rotation(quaternion)
    axes = splat_axes(rotation, scale)
    return {
        "log_scale": tex(log_scale),
        "scale": tex(scale, 2),
        "logit": tex(logit),
        "opacity": tex(activation.activate_opacity(logit), 2),
        "quaternion": tex(quaternion),
        "rotation": tex(rotation),
        "f_dc": tex(f_dc),
        "color": tex(activation.activate_color(f_dc), 2),
        "degrees": tex(np.degrees(2 * np.arccos(rotation[0])), 1),
        "matrix": tex(rotation_matrix(rotation)),
        **{f"a{i}": tex(axis) for i, axis in enumerate(axes, 1)},
    }
