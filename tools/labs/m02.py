"""m02's lab: one centre's way from the world to a pixel, and the sort."""

from milestones import m02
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

COUNT = len(m02.CENTERS)

LAB = Lab(
    picture=(
        "Five blobs in a row above a grid, smaller with distance.",
        "网格上方排成一列的五个光斑，越远越小。",
    ),
    hint=orbit_hint(
        "The numbers follow the ringed centre.", "数值对应圆环标出的中心点。"
    ),
    scene=Scene(
        m02.draw,
        {"center": m02.CENTERS, "color": m02.COLORS, "opacity": m02.OPACITIES},
        m02.ORBIT,
    ),
    groups=[
        camera_group(m02.ORBIT),
        Group(
            ("Blobs", "光斑"),
            [
                Choice(
                    "follow",
                    ("Follow", "跟踪"),
                    [str(i) for i in range(COUNT)],
                ),
                Slider("sigma", ("σ", "σ"), m02.SIGMAS[0], 0.05, 0.5, 0.01),
                Switch("sort", ("Sort by depth", "按深度排序"), on=True),
            ],
        ),
    ],
    readouts=[
        Readout("world", ("World", "世界空间"), (1, 3)),
        Readout("view", ("View", "观察空间"), (1, 3)),
        Readout("clip", ("Clip: x, y, z, w", "裁剪空间：x、y、z、w"), (1, 4)),
        Readout("ndc", ("NDC", "NDC"), (1, 3), 3),
        Readout("px", ("Pixels", "像素"), (1, 2), 1),
        Readout("depth", ("Depth of each blob", "各光斑的深度"), (1, COUNT)),
        Readout(
            "order",
            ("Drawn first to last", "绘制顺序（从先到后）"),
            (1, COUNT),
            0,
        ),
    ],
)
