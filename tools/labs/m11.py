"""m11's lab: a recorded fit of the island, to step through and walk round."""

import numpy as np

from shared.app.frame import Frame
from shared.app.options import DEFAULT_SIZE
from shared.arrays import BLACK
from shared.fit.built_in import photograph
from shared.fit.dashboard import CHART_BOX, ERROR_GAIN, LOSSES, dashboard
from shared.fit.parameters import to_splats
from shared.splats import concatenate
from tools.figures.m11_recording import PLAN, SIZE, STEPS, recording
from tools.labs.island import ARRAYS, ORBIT, SPLATS, base_arrays
from tools.labs.parts import (
    Group,
    Lab,
    Readout,
    Scene,
    Slider,
    camera_group,
    orbit_hint,
)

DISTANCES = (2.0, 8.0)
OPENING = 9  # the island is there, and its details are not
TABLES, LOSS = recording()
SNAPSHOTS = [to_splats(stored) for stored in TABLES]
# All the snapshots, end to end.
RECORDED = base_arrays(concatenate(SNAPSHOTS))


def draw_still(frame: Frame) -> None:
    camera, size = frame.camera.resized(SIZE), frame.camera.size
    target, current = (
        photograph(splats, camera) for splats in (SPLATS, SNAPSHOTS[OPENING])
    )
    losses = LOSS[: STEPS[OPENING]].tolist()
    sheet = dashboard(target, current, losses, PLAN.steps, size, BLACK)
    frame.gpu.draw_array(sheet)


LAB = Lab(
    picture=(
        "The island, a fit of it, their difference, and the falling loss.",
        "小岛、它的拟合结果、两者之差，以及不断下降的损失。",
    ),
    hint=orbit_hint(
        "The fit was recorded on pictures of this size.",
        "这次拟合是预先录好的，训练图像就是这个尺寸。",
    ),
    scene=Scene(
        draw_still,
        {
            **ARRAYS,
            **{f"fit_{name}": array for name, array in RECORDED.items()},
            "starts": np.cumsum([0, *map(len, SNAPSHOTS)]),
            "steps": STEPS,
            "losses": LOSS.round(5),
            "zoom": DEFAULT_SIZE[0] // (2 * SIZE[0]),
            "errorGain": ERROR_GAIN,
            "chartBox": CHART_BOX,
            "chartLosses": LOSSES,
        },
        ORBIT,
    ),
    groups=[
        Group(
            ("The fit", "拟合"),
            [
                Slider(
                    "snapshot",
                    ("Snapshot", "快照"),
                    OPENING,
                    0,
                    len(STEPS) - 1,
                    1,
                ),
                Slider(
                    "size", ("Splat size", "高斯点大小"), 1, 0.1, 1, 0.05, "×"
                ),
            ],
        ),
        camera_group(ORBIT, DISTANCES),
    ],
    readouts=[
        Readout("step", ("Step", "步数"), digits=0),
        Readout("count", ("Splats", "高斯点数"), digits=0),
        Readout("loss", ("Loss at that step", "该步的损失"), digits=4),
        Readout(
            "psnr",
            ("PSNR of this view, dB", "当前视角的 PSNR（dB）"),
            digits=1,
        ),
    ],
    tags={
        "target": ("target", "目标"),
        "current": ("current", "当前"),
        "error": (f"error ×{ERROR_GAIN}", f"误差 ×{ERROR_GAIN}"),
        "loss": ("loss", "损失"),
    },
)
