"""m03's lab: the derivative's answer against the exact one."""

from milestones import m03
from tools.labs.parts import (
    Choice,
    Group,
    Lab,
    Readout,
    Scene,
    Slider,
    Switch,
    camera_group,
    orbit_hint,
)

SHORTEST, LONGEST = min(m03.LENGTH.values), max(m03.LENGTH.values)

LAB = Lab(
    picture=(
        "Three axes, projected by the derivative and exactly.",
        "三条轴：分别用导数近似投影和精确投影。",
    ),
    hint=orbit_hint(
        "Thin lines are the derivative; wide pale ones are exact.",
        "细线是导数的结果，宽而淡的线是精确投影。",
    ),
    scene=Scene(
        m03.draw,
        {
            "center": m03.CENTER,
            "axes": m03.AXES,
            "exactColors": m03.EXACT_COLORS,
        },
        m03.ORBIT,
    ),
    groups=[
        camera_group(m03.ORBIT),
        Group(
            ("Axes", "轴"),
            [
                Slider(
                    "stretch",
                    ("Length", "长度"),
                    1,
                    SHORTEST,
                    LONGEST,
                    0.025,
                    "×",
                ),
                Choice("follow", ("Follow", "跟踪"), "xyz"),
                Switch(
                    "exact", ("Show the exact axes", "显示精确投影"), on=True
                ),
            ],
        ),
    ],
    readouts=[
        Readout(
            "center_clip",
            ("Centre c, in clip space", "中心 c（裁剪空间）"),
            (1, 4),
        ),
        Readout(
            "delta", ("Axis δ, in clip space", "轴 δ（裁剪空间）"), (1, 4)
        ),
        Readout(
            "axis_px", ("Projected d (px)", "投影轴 d（像素）"), (1, 2), 1
        ),
        Readout("exact_px", ("Exact (px)", "精确值（像素）"), (1, 2), 1),
        Readout("error_px", ("Error at this end (px)", "此端的误差（像素）")),
        Readout(
            "largest_px",
            ("Largest of six ends (px)", "六个端点的最大误差（像素）"),
        ),
    ],
)
