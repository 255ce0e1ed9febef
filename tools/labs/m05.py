"""m05's lab: eigenvalues, and the quad that they make."""

from milestones import m05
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
        "Two elliptical splats, each in a quad that hugs it.",
        "两个椭圆形的高斯点，各有一个紧贴着它的四边形。",
    ),
    hint=orbit_hint(
        "The numbers are the orange splat's. "
        "Turning it borrows m06's vertex shader.",
        "数值对应橙色高斯点。旋转它时会借用 m06 的顶点着色器。",
    ),
    scene=Scene(
        m05.draw,
        pair.CONSTANTS | {"longAndShort": m05.LONG_AND_SHORT},
        PAIR_ORBIT,
        press="Q",
    ),
    groups=[
        camera_group(PAIR_ORBIT),
        pair.SCALES,
        pair.ROTATION,
        Group(
            ("Show", "显示"),
            [
                Switch(
                    "quads",
                    ("Quads and eigenvectors", "四边形与特征向量"),
                    on=True,
                ),
                Switch("axes", ("Projected axes", "投影轴")),
                Switch("boxes", ("m04's boxes", "m04 的包围盒")),
            ],
        ),
    ],
    readouts=[
        *pair.AXES,
        pair.COVARIANCE,
        Readout(
            "variances", ("Eigenvalues λ₁, λ₂", "特征值 λ₁、λ₂"), (1, 2), 1
        ),
        Readout(
            "major",
            ("Long axis v₁", "长轴方向 v₁"),
            (1, 2),
            3,
            m05.LONG_AND_SHORT[0],
        ),
        Readout(
            "reach_px",
            ("Half sides, 3√λ (px)", "半边长 3√λ（像素）"),
            (1, 2),
            1,
        ),
        Readout(
            "share",
            ("Quad ÷ box, by area (%)", "四边形 ÷ 包围盒面积（%）"),
            digits=0,
        ),
    ],
)
