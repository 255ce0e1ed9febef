"""From the world to pixels, for points and for short axes.

Pixels count from the bottom left corner, as OpenGL's do.
"""

import numpy as np

from shared.arrays import Floats


# region to_clip
def to_clip(point: Floats, view_projection: Floats) -> Floats:
    """World points (..., 3) to clip space (..., 4)."""
    w = np.ones_like(point[..., :1])  # 1: a point feels the translation
    return np.concatenate([point, w], axis=-1) @ view_projection.T
    # endregion to_clip


# region to_clip_backward
def to_clip_backward(view_projection: Floats, d_clip: Floats) -> Floats:
    """`d_point` (..., 3), from `d_clip` (..., 4)."""
    return d_clip @ view_projection[:, :3]
    # endregion to_clip_backward


# region clip_to_px
def clip_to_px(point_clip: Floats, viewport: Floats) -> Floats:
    """Clip space (..., 4) to pixels (..., 2)."""
    point_ndc = point_clip[..., :2] / point_clip[..., 3:]
    return (point_ndc + 1) * viewport / 2
    # endregion clip_to_px


# region clip_to_px_backward
def clip_to_px_backward(
    point_clip: Floats, viewport: Floats, d_px: Floats
) -> Floats:
    """`d_point_clip` (..., 4), from `d_px` (..., 2)."""
    xy, w = point_clip[..., :2], point_clip[..., 3:]
    d_xy = d_px * viewport / 2 / w
    d_w = -np.vecdot(d_xy, xy)[..., None] / w
    return np.concatenate([d_xy, 0 * d_w, d_w], axis=-1)
    # endregion clip_to_px_backward


# region project_axis
def project_axis(
    center_clip: Floats,
    axis: Floats,
    view_projection: Floats,
    viewport: Floats,
) -> Floats:
    """A short world axis (..., 3) at a centre (..., 4), in pixels (..., 2).

    This is the derivative of xy / w along the axis: the quotient rule.
    """
    zero = np.zeros_like(axis[..., :1])  # 0: a direction does not move
    delta = np.concatenate([axis, zero], axis=-1) @ view_projection.T
    xy, w = center_clip[..., :2], center_clip[..., 3:]
    axis_ndc = (delta[..., :2] * w - xy * delta[..., 3:]) / w**2
    return axis_ndc * viewport / 2
    # endregion project_axis


# region project_axis_backward
def project_axis_backward(
    center_clip: Floats,
    axis: Floats,
    view_projection: Floats,
    viewport: Floats,
    d_axis_px: Floats,
) -> tuple[Floats, Floats]:
    """`d_center_clip` (..., 4) and `d_axis` (..., 3)."""
    # The forward function is the derivative of `clip_to_px` times `delta`.
    d_delta = clip_to_px_backward(center_clip, viewport, d_axis_px)
    # That derivative itself changes as the centre moves.
    delta = axis @ view_projection[:, :3].T
    w = center_clip[..., 3:]
    d_center = -d_delta * delta[..., 3:] / w
    d_center[..., 3:] -= np.vecdot(d_delta, delta)[..., None] / w
    return d_center, to_clip_backward(view_projection, d_delta)
    # endregion project_axis_backward


# region offset_clip
def offset_clip(
    center_clip: Floats, offset_px: Floats, viewport: Floats
) -> Floats:
    """The clip point (..., 4) that is `offset_px` (..., 2) from a centre."""
    offset_ndc = offset_px * 2 / viewport
    # The GPU will divide by w, so multiply by it first.
    offset = offset_ndc * center_clip[..., 3:]
    return center_clip + np.concatenate([offset, 0 * offset], axis=-1)
    # endregion offset_clip
