"""m07's lab: inside the seascape, with a switch on each rule."""

from functools import partial

from milestones import m07
from shared.scenes.samples import read_island
from shared.scenes.seascape import INSIDE, seascape
from tools.labs.island import base_arrays
from tools.labs.parts import (
    Group,
    Lab,
    Readout,
    Scene,
    Switch,
    camera_group,
    orbit_hint,
)

SPLATS = read_island(seascape).splats
DISTANCES = (0.1, 4.0)  # from the cottage's wall to the open sea

LAB = Lab(
    picture=(
        "A lighthouse and a cottage from close by, with sea and sky behind.",
        "近处的灯塔和小屋，背后是大海和天空。",
    ),
    hint=orbit_hint(
        "Turn off one rule at a time, and watch the picture and the counts.",
        "每次关闭一条规则，观察画面和各项计数。",
    ),
    scene=Scene(partial(m07.draw, SPLATS), base_arrays(SPLATS), INSIDE),
    groups=[
        Group(
            ("Rules", "规则"),
            [
                Switch("use_near", ("1. Near plane", "1. 近平面"), on=True),
                Switch(
                    "use_reach",
                    ("2. Reach (off: 3σ)", "2. 延伸范围（关闭则用 3σ）"),
                    on=True,
                ),
                Switch(
                    "use_extent",
                    ("3. Cull by extent", "3. 按范围剔除"),
                    on=True,
                ),
                Switch("use_clamp", ("4. Clamp", "4. 限幅"), on=True),
                Switch(
                    "exact",
                    (
                        "5. Exact sort (off: 16-bit keys)",
                        "5. 精确排序（关闭则用 16 位排序键）",
                    ),
                    on=True,
                ),
            ],
        ),
        camera_group(INSIDE, DISTANCES),
    ],
    readouts=[
        Readout(
            "count", ("Splats in the scene", "场景中的高斯点数"), digits=0
        ),
        Readout("drawn", ("Drawn", "实际绘制"), digits=0),
        Readout(
            "too_near",
            (
                "Drawn though nearer than the near plane",
                "其中，比近平面更近的",
            ),
            digits=0,
        ),
        Readout(
            "outside",
            ("Drawn with the centre off screen", "其中，中心在画面外的"),
            digits=0,
        ),
        Readout("reach", ("Mean reach (σ)", "平均延伸范围（σ）")),
        Readout(
            "longest_px",
            ("Longest half axis (px)", "最长的半轴（像素）"),
            digits=0,
        ),
        Readout(
            "keys",
            ("Different sort keys among them", "其中不同排序键的个数"),
            digits=0,
        ),
    ],
)
