"""m12's lab: what L1 and SSIM each make of a spoiled picture."""

import numpy as np

from shared.app.frame import Frame
from shared.app.options import DEFAULT_SIZE
from shared.app.panels import draw_panels
from shared.ssim import WINDOW, ssim_map
from tools.figures.m12 import BLUR_PX, CLOSE_ORBIT, SIZE, close_up, spoiled
from tools.labs.island import ARRAYS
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

DISTANCES = (1.5, 8.0)
L1_GAIN = 4
SLOPE_GAINS = (0.25, 0.02)  # for L1 and for SSIM, whose slopes are steeper


def draw_still(frame: Frame) -> None:
    wanted = close_up()
    drawn = spoiled(wanted, BLUR_PX)
    losses = L1_GAIN * abs(drawn - wanted), 1 - ssim_map(drawn, wanted)
    pictures = (wanted, drawn, *losses)
    draw_panels(frame, [np.insert(rgb, 3, 1, axis=-1) for rgb in pictures])


LAB = Lab(
    picture=(
        "A photograph, a spoiled copy, and where L1 and SSIM find it wrong.",
        "一张照片、它被弄坏的副本，以及 L1 和 SSIM 各自认为有错的地方。",
    ),
    hint=orbit_hint(
        "Under Step, grey leaves a pixel alone, and lighter brightens it.",
        "在“下降方向”中，灰色表示不动，越亮表示这个像素越该变亮。",
    ),
    scene=Scene(
        draw_still,
        {
            **ARRAYS,
            "zoom": DEFAULT_SIZE[0] // (2 * SIZE[0]),
            "window": WINDOW,
            "l1Gain": L1_GAIN,
            "slopeGains": SLOPE_GAINS,
        },
        CLOSE_ORBIT,
    ),
    groups=[
        Group(
            ("The copy", "副本"),
            [
                Slider("blur_px", ("Blur", "模糊"), BLUR_PX, 0, 3, 0.1, " px"),
                Slider("shift_px", ("Shift", "平移"), 0, 0, 6, 1, " px"),
                Slider("gain", ("Brightness", "亮度"), 1, 0.5, 1.5, 0.01, "×"),
                Choice(
                    "shown",
                    ("Show", "显示"),
                    [("Loss", "损失"), ("Step", "下降方向")],
                ),
            ],
        ),
        camera_group(CLOSE_ORBIT, DISTANCES),
    ],
    readouts=[
        Readout("l1", ("L1", "L1"), digits=4),
        Readout("ssim", ("SSIM", "SSIM"), digits=3),
        Readout("psnr", ("PSNR, dB", "PSNR（dB）"), digits=1),
    ],
    tags={
        "wanted": ("photograph", "照片"),
        "drawn": ("copy", "副本"),
        "l1": (f"L1 ×{L1_GAIN}", f"L1 ×{L1_GAIN}"),
        "ssim": ("1 − SSIM", "1 − SSIM"),
        "l1Step": ("step by L1", "L1 的下降方向"),
        "ssimStep": ("step by SSIM", "SSIM 的下降方向"),
    },
)
