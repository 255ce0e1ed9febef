"""m09's lab: tiny splats, a near one, and two that swap places."""

from functools import partial

from numpy.typing import ArrayLike

from milestones import m09
from shared.app.options import DEFAULT_SIZE
from shared.scenes.limits import CROSSING, NEAR_AND_LONG, in_front_of
from shared.splats import Splats
from tools.labs.island import ARRAYS, ORBIT, SPLATS, base_arrays
from tools.labs.parts import (
    Choice,
    Group,
    Lab,
    Readout,
    Scene,
    Slider,
    camera_group,
    orbit_hint,
)

PIXELS, PERSPECTIVE, POPPING = range(3)
DISTANCES = (2.0, 20.0)
ZOOMS = sorted(m09.ZOOM.values)
OPENING_ZOOM = m09.ZOOM.values[0]
MODES = {
    "sharp": ("No 0.3", "不加 0.3"),
    "blurred": ("With 0.3", "加 0.3"),
    "antialiased": ("Antialiased", "抗锯齿"),
    "supersampled": ("Supersampled", "超采样"),
}


def placed(name: str, splats: Splats) -> dict[str, ArrayLike]:
    """A small scene, where the milestone puts it."""
    moved = in_front_of(splats, ORBIT.camera(DEFAULT_SIZE), ORBIT.distance)
    return {f"{name}_{key}": rows for key, rows in base_arrays(moved).items()}


LAB = Lab(
    picture=(
        "Small pictures of one scene, drawn in different ways, side by side.",
        "同一场景用不同方法绘制的几幅小图，并排对比。",
    ),
    hint=orbit_hint("More dB means more alike.", "dB 越高，两幅图越接近。"),
    scene=Scene(
        partial(m09.pixels, splats=SPLATS, modes=m09.MODES, zoom=OPENING_ZOOM),
        {
            **ARRAYS,
            **placed("long", NEAR_AND_LONG),
            **placed("crossing", CROSSING),
            "zooms": ZOOMS,
            "samples": m09.SAMPLES,
        },
        ORBIT,
    ),
    groups=[
        Group(
            ("Comparison", "对比"),
            [
                Choice(
                    "view",
                    ("View", "视图"),
                    [
                        ("Pixels", "像素"),
                        ("Perspective", "透视"),
                        ("Popping", "跳变"),
                    ],
                ),
                Choice(
                    "zoom",
                    ("Pixel size", "像素大小"),
                    [f"{zoom}×" for zoom in ZOOMS],
                    ZOOMS.index(OPENING_ZOOM),
                    view=PIXELS,
                ),
                Slider(
                    "size",
                    ("Splat size", "高斯点大小"),
                    1,
                    0.1,
                    1.5,
                    0.05,
                    "×",
                    view=PERSPECTIVE,
                ),
                Slider(
                    "pan",
                    ("Turn each way", "左右各转"),
                    m09.TURN_DEG,
                    0.05,
                    5,
                    0.05,
                    "°",
                    view=POPPING,
                ),
            ],
        ),
        camera_group(ORBIT, DISTANCES),
    ],
    readouts=[
        Readout(
            "size_px", ("Each picture (px)", "每幅图的尺寸（像素）"), (1, 2), 0
        ),
        Readout(
            "samples",
            ("Samples a pixel, supersampled", "超采样时每像素的样本数"),
            digits=0,
            view=PIXELS,
        ),
        *(
            Readout(
                mode,
                (
                    f"{english} against supersampled (dB)",
                    f"{chinese}：与超采样相比（dB）",
                ),
                digits=1,
                view=PIXELS,
            )
            for mode, (english, chinese) in list(MODES.items())[:-1]
        ),
        Readout(
            "coverage",
            ("Mean alpha of each picture (%)", "各图的平均 alpha（%）"),
            (2, 2),
            view=PIXELS,
        ),
        Readout(
            "lost",
            (
                "Antialiased splats faded below 1/255 (%)",
                "抗锯齿后淡到 1/255 以下的高斯点（%）",
            ),
            digits=0,
            view=PIXELS,
        ),
        Readout(
            "likeness",
            ("Ellipse against exact (dB)", "椭圆与精确投影相比（dB）"),
            digits=1,
            view=PERSPECTIVE,
        ),
        Readout(
            "bend",
            ("Largest difference, of 255", "最大差值（满值 255）"),
            digits=0,
            view=PERSPECTIVE,
        ),
        Readout(
            "left",
            ("Depth on the left: blue, orange", "左图中的深度：蓝、橙"),
            (1, 2),
            4,
            view=POPPING,
        ),
        Readout(
            "right",
            ("Depth on the right: blue, orange", "右图中的深度：蓝、橙"),
            (1, 2),
            4,
            view=POPPING,
        ),
        Readout(
            "jump",
            ("Largest difference, of 255", "最大差值（满值 255）"),
            digits=0,
            view=POPPING,
        ),
    ],
    tags={
        **MODES,
        "ellipse": ("First-order ellipse", "一阶近似的椭圆"),
        "exact": ("Exact projection", "精确投影"),
        "left": ("Turned left", "向左转"),
        "right": ("Turned right", "向右转"),
    },
)
