"""What the labs of m04 and m05 share: two splats, one of them the reader's."""

from numpy.typing import ArrayLike

from shared.app.guides import AXIS_COLORS
from shared.scenes.toy import ORANGE, PAIR
from tools.labs.parts import Choice, Group, Readout, Slider, angle

TURN_AXES = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1), "xyz": (1, 1, 1)}

CONSTANTS: dict[str, ArrayLike] = {
    "center": PAIR.centers,
    "scale": PAIR.scales,
    "rotation": PAIR.rotations,
    "color": PAIR.colors,
    "opacity": PAIR.opacities,
    "turnAxes": list(TURN_AXES.values()),
}
SCALES = Group(
    ("Orange splat: scales", "橙色高斯点：尺度"),
    [
        Slider(f"scale_{name}", (name, name), value, 0, 0.7, 0.01, tint=tint)
        for name, value, tint in zip(
            "xyz", PAIR.scales[0], AXIS_COLORS, strict=True
        )
    ],
)
ROTATION = Group(
    ("Orange splat: rotation", "橙色高斯点：旋转"),
    [
        angle("turn", ("Angle", "角度"), 0, 180),
        Choice("about", ("About", "转轴"), list(TURN_AXES), chosen=2),
    ],
)
AXES = [
    Readout(
        f"d{i + 1}",
        (f"Axis d{mark} (px)", f"投影轴 d{mark}（像素）"),
        (1, 2),
        1,
        AXIS_COLORS[i],
    )
    for i, mark in enumerate("₁₂₃")
]
COVARIANCE = Readout(
    "covariance", ("Σ′ (px²)", "Σ′（像素²）"), (2, 2), 1, ORANGE
)
