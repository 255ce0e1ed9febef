"""What a PLY file says beside its splats: up, mode and a camera."""

from dataclasses import replace

import numpy as np

from shared.arrays import Floats
from shared.camera import Camera
from shared.formats.cameras import camera_from
from shared.formats.capture import (
    TRAINERS_UP,
    UP_AXES,
    Capture,
    axis_vector,
    nearest_axis,
)
from shared.formats.ply_container import PlyFile, columns

UP_HINTS = {
    "vertical axis: y": "-y",  # Brush
    "vertical axis: z": "+z",  # nerfstudio
    **{f"up: {axis}": axis for axis in UP_AXES},  # ours
}
ANTIALIASED_HINTS = ("splatrendermode: mip", "antialiased 1")
# Apple's SHARP appends its photograph's camera, as columns of these lengths.
CAMERA_ELEMENTS = {"extrinsic": 16, "intrinsic": 9, "image_size": 2}


def with_hints(capture: Capture, ply: PlyFile) -> Capture:
    hints = [comment.lower() for comment in ply.comments]
    up = next((UP_HINTS[h] for h in hints if h in UP_HINTS), TRAINERS_UP)
    antialiased = any(hint in ANTIALIASED_HINTS for hint in hints)
    return replace(
        capture,
        splats=replace(capture.splats, antialiased=antialiased),
        up=axis_vector(up),
        cameras=_photograph(ply),
    )


def comments(antialiased: bool, up: Floats | None) -> list[str]:
    """The comments that `with_hints` reads back."""
    lines = ["SplatRenderMode: mip"] if antialiased else []
    if up is not None and nearest_axis(up) != TRAINERS_UP:
        lines.append(f"up: {nearest_axis(up)}")
    return lines


def _photograph(ply: PlyFile) -> dict[str, Camera]:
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
    }
    try:
        return {"photograph": camera_from(entry)}
    except ValueError:  # it is only a hint, and the splats are good without
        return {}
