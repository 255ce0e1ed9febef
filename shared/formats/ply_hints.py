"""What a PLY file says beside its splats: up, mode, blur and a camera."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from shared.arrays import Floats, unit
from shared.camera import Camera
from shared.covariance import BLUR_VARIANCE
from shared.formats.cameras import camera_from
from shared.formats.capture import (
    TRAINERS_UP,
    UP_AXES,
    Capture,
    axis_vector,
    nearest_axis,
)
from shared.formats.packing import blur_hint, hinted_blur
from shared.formats.ply_container import PlyFile, columns
from shared.splats import Splats

UP_HINTS = {
    "vertical axis: x": "+x",
    "vertical axis: y": "-y",  # Brush
    "vertical axis: z": "+z",  # nerfstudio
    **{f"up: {axis}": axis for axis in UP_AXES},  # ours
}
THREE_NUMBERS = r"[\s,\[]+([-+.e0-9]+)" * 3
# Hints that give up as a vector, and the signs that make it ours.
UP_VECTORS = {
    "vertical axis:": (1, 1, -1),  # Brush
    "up_vector:": (1, 1, 1),  # ours
}
# An up that cameras agree on is some degrees out even for a level scene. So a
# smaller tilt than this is not recorded.
LEAST_TILT_DEG = 10
MIP = "SplatRenderMode: mip"
ANTIALIASED_HINTS = {MIP.lower(), "antialiased 1", "postshot.anti_aliasing=1"}
# Brush blurs less in its antialiased mode. Other programs, ours too, write the
# same comment and mean the usual blur. So look for Brush's other comments.
BRUSH_COMMENTS = ("exported from brush", "vertical axis:", "sh degree:")
BRUSH_MIP_VARIANCE = 0.1
# Apple's SHARP appends its photograph's camera, as columns of these lengths.
CAMERA_ELEMENTS = {"extrinsic": 16, "intrinsic": 9, "image_size": 2}


def with_hints(capture: Capture, ply: PlyFile) -> Capture:
    hints = [comment.lower() for comment in ply.comments]
    from_brush = any(hint.startswith(BRUSH_COMMENTS) for hint in hints)
    less_blur = from_brush and MIP.lower() in hints
    usual = BRUSH_MIP_VARIANCE if less_blur else BLUR_VARIANCE
    splats = replace(
        capture.splats,
        antialiased=not ANTIALIASED_HINTS.isdisjoint(hints),
        blur_variance=hinted_blur(hints, usual),
    )
    return replace(
        capture, splats=splats, up=_up(hints), cameras=_photograph(ply)
    )


def comments(splats: Splats, up: Floats | None) -> list[str]:
    """The comments that `with_hints` reads back."""
    lines = ([MIP] if splats.antialiased else []) + blur_hint(splats)
    if up is None:
        return lines
    axis = nearest_axis(up)
    if unit(up) @ axis_vector(axis) < np.cos(np.radians(LEAST_TILT_DEG)):
        lines.append("up_vector: {:.6f} {:.6f} {:.6f}".format(*unit(up)))
    return lines if axis == TRAINERS_UP else [*lines, f"up: {axis}"]


def _up(hints: list[str]) -> Floats:
    for hint in hints:
        if hint in UP_HINTS:
            return axis_vector(UP_HINTS[hint])
        for words, signs in UP_VECTORS.items():
            if match := re.match(words + THREE_NUMBERS, hint):
                with suppress(ValueError):  # it is only a hint
                    up = unit(np.array(match.groups(), float) * signs)
                    if np.isfinite(up).all() and up.any():
                        return up
    return axis_vector(TRAINERS_UP)


def _photograph(ply: PlyFile) -> dict[str, Camera]:
    """The camera that SHARP appends, if it is there."""
    values = []
    for name, count in CAMERA_ELEMENTS.items():
        element = ply.elements.get(name)
        if not (element and element.count == count and element.has(name)):
            return {}
        values.append(columns(element.whole(), [name]).astype(float).ravel())
    extrinsic, intrinsic, (width, height) = values
    rotation, shift = np.hsplit(extrinsic.reshape(4, 4)[:3], [3])
    entry = {
        "width": width,
        "height": height,
        "position": -rotation.T @ shift[:, 0],
        "rotation": rotation.T,
        "fx": intrinsic[0],
        "fy": intrinsic[4],
        "cx": intrinsic[2],
        "cy": intrinsic[5],
    }
    try:
        return {"photograph": camera_from(entry)}
    except ValueError:  # it is only a hint, and the splats are good without
        return {}
