"""m04's lab: three projected axes, their covariance, and sampled points."""

from milestones import m04
from shared.scenes.toy import PAIR_ORBIT
from tools.labs import pair
from tools.labs.parts import (
    Group,
    Lab,
    Readout,
    Scene,
    Switch,
    camera_group,
    orbit_hint,
)

LAB = Lab(
    picture=(
        "Two elliptical splats, with points sampled from them.",
        "两个椭圆形的高斯点，以及从中采样的点。",
    ),
    hint=orbit_hint(
        "The numbers are the orange splat's.", "数值对应橙色高斯点。"
    ),
    scene=Scene(
        m04.draw,
        pair.CONSTANTS
        | {"samples": m04.ROUND_SAMPLES[:, 0], "dotColor": m04.DOT_COLOR},
        PAIR_ORBIT,
    ),
    groups=[
        camera_group(PAIR_ORBIT),
        pair.SCALES,
        pair.ROTATION,
        Group(
            ("Show", "显示"),
            [
                Switch("axes", ("Projected axes", "投影轴"), on=True),
                Switch("dots", ("Dots", "散点"), on=True),
                Switch("rings", ("1σ, 2σ and 3σ", "1σ、2σ 和 3σ")),
                Switch("boxes", ("Boxes", "包围盒")),
            ],
        ),
    ],
    readouts=[
        *pair.AXES,
        pair.COVARIANCE,
        Readout("conic", ("Conic × 1000", "逆协方差 × 1000"), (2, 2), 3),
        Readout(
            "inside",
            ("% of dots within 1σ, 2σ, 3σ", "1σ、2σ、3σ 内的点（%）"),
            (1, 3),
            1,
        ),
    ],
)
