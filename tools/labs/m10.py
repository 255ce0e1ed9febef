"""m10's lab: each step on twelve splats, whose lists NumPy makes here."""

import numpy as np

from exercises.inputs import ellipses
from shared.app.frame import Frame
from shared.app.guides import draw_lines_px
from shared.app.options import DEFAULT_SIZE
from shared.covariance import box_sigma, to_conic
from shared.extent import reach_sigmas
from shared.pictures import to_bytes
from shared.tiles import (
    MIN_LIGHT,
    TILE_PX,
    bin_splats,
    blend_tiles,
    tile_boxes,
)
from tools.labs.parts import Choice, Group, Lab, Readout, Scene, Slider, Words

COLUMNS, ROWS = 6, 3
SIZE = (COLUMNS * TILE_PX, ROWS * TILE_PX)
ZOOM = 6  # the lab's pixels to one of the scene's
CORNER_PX = np.array([32, 184])  # which leaves room for cards below
GRID_COLOR = (1, 1, 1, 0.35)
OPENING_PX = (41, 21)  # a pixel that stops early
BOXES_VIEW, LISTS_VIEW, BLEND_VIEW = range(3)

# The script calls them A to L. Five pile up, and hide what is behind them.
SCENE = ellipses([
    ((41, 23), (6, 1.3), -50, 0.8, (0.95, 0.25, 0.3)),
    ((34, 31), (1.5, 1.2), 0, 0.9, (0.9, 0.9, 0.9)),
    ((82, 11), (3.5, 2.5), -20, 0.9, (0.95, 0.45, 0.75)),
    ((45, 21), (8, 6), 70, 0.99, (1.0, 0.55, 0.15)),
    ((42, 19), (8, 6), 0, 0.99, (0.95, 0.8, 0.2)),
    ((44, 20), (7, 6), 0, 0.99, (0.75, 0.4, 0.2)),
    ((14, 36), (4, 2.2), 30, 0.9, (0.3, 0.8, 0.4)),
    ((45, 19), (7, 6), 0, 0.99, (0.55, 0.7, 0.2)),
    ((43, 20), (7, 6), 90, 0.99, (0.5, 0.55, 0.7)),
    ((77, 35), (4, 1.6), -60, 0.9, (0.2, 0.8, 0.8)),
    ((62, 27), (9, 4), 25, 0.95, (0.2, 0.55, 1.0)),
    ((27, 13), (7, 3), 20, 0.95, (0.6, 0.4, 0.95)),
])  # fmt: skip
COUNT = len(SCENE.opacity)
BOXES = tile_boxes(SCENE, SIZE)
LISTS = bin_splats(BOXES, SIZE)
PICTURE = to_bytes(blend_tiles(SCENE, LISTS)[0])
PICTURE[..., 3] = 255  # on black


GRID_PX = CORNER_PX + ZOOM * np.array(
    [[(x, 0), (x, SIZE[1])] for x in range(0, SIZE[0] + 1, TILE_PX)]
    + [[(0, y), (SIZE[0], y)] for y in range(0, SIZE[1] + 1, TILE_PX)]
)
BOX_PX = reach_sigmas(SCENE.opacity)[:, None] * box_sigma(SCENE.covariance)


def draw_still(frame: Frame) -> None:
    """The scene and its tiles, in the middle of the picture."""
    picture = PICTURE.repeat(ZOOM, 0).repeat(ZOOM, 1)
    x, y = margin = (DEFAULT_SIZE - ZOOM * np.array(SIZE)) // 2
    padded = np.pad(picture, [(y, y), (x, x), (0, 0)])
    frame.gpu.draw_array(padded[::-1])
    lines_px = GRID_PX - CORNER_PX + margin
    draw_lines_px(frame, lines_px[:, 0], lines_px[:, 1], GRID_COLOR)


def steps(name: str, label: Words, start: int, most: int, view: int) -> Slider:
    return Slider(name, label, start, 0, most, 1, view=view)


def whole(
    name: str, label: Words, count: int = 1, view: int | None = None
) -> Readout:
    return Readout(name, label, (1, count), digits=0, view=view)


STEPS = [("Boxes", "包围盒"), ("Lists", "列表"), ("Blend", "混合")]
WHICH = ("Splat (0 is A)", "高斯点（0 为 A）")
DEALT = ("Splats dealt", "已分桶个数")
TURNS = ("Turns of the loop", "循环次数")
ROW_LENGTHS = ("Lengths in its row", "所在行各列表的长度")
ROW_STARTS = ("Their starts, from the scan", "扫描得到的起点")
TAKEN_HERE = ("Splats that the pixel took", "该像素处理的高斯点数")
WALKING = ("Threads still in the loop", "仍在循环的线程数")

LAB = Lab(
    picture=(
        "Twelve splats on a grid of six by three tiles.",
        "六列三行图块上的十二个高斯点。",
    ),
    hint=(
        "Take the steps in turn, and move their sliders. "
        "Click or tap the picture to choose a pixel.",
        "依次选择每个步骤，并拖动它的滑块。点按画面可选择像素。",
    ),
    scene=Scene(
        draw_still,
        {
            "size": SIZE,
            "zoom": ZOOM,
            "corner": CORNER_PX,
            "tilePx": TILE_PX,
            "grid": GRID_PX.swapaxes(0, 1),
            "gridColor": GRID_COLOR,
            "center_px": SCENE.center_px,
            "box_px": BOX_PX,
            "color": SCENE.color,
            "boxes": BOXES,
            **LISTS._asdict(),
            "conic": to_conic(SCENE.covariance),
            "opacity": SCENE.opacity,
            "min_light": MIN_LIGHT,
        },
    ),
    groups=[
        Group(
            ("Step by step", "逐步查看"),
            [
                Choice("view", ("Step", "步骤"), STEPS),
                steps("splat", WHICH, 10, COUNT - 1, BOXES_VIEW),
                steps("dealt", DEALT, 4, COUNT, LISTS_VIEW),
                steps("turns", TURNS, 1, COUNT, BLEND_VIEW),
            ],
        ),
        Group(
            ("Pixel, from the bottom left", "像素（从左下角数起）"),
            [
                Slider(name, (name, name), start, 0, side - 1, 1)
                for name, start, side in zip(
                    "xy", OPENING_PX, SIZE, strict=True
                )
            ],
        ),
    ],
    readouts=[
        whole("tile", ("Chosen tile: column, row", "所选图块：列、行"), 2),
        whole("list", ("Its list: start, length", "其列表：起点、长度"), 2),
        whole("first", ("The box's first tile", "首个图块"), 2, BOXES_VIEW),
        whole("last", ("Its last tile", "末个图块"), 2, BOXES_VIEW),
        whole("pairs", ("Pairs, of all splats", "配对总数"), 1, BOXES_VIEW),
        whole("lengths", ROW_LENGTHS, COLUMNS, LISTS_VIEW),
        whole("starts", ROW_STARTS, COLUMNS, LISTS_VIEW),
        whole("taken", TAKEN_HERE, 1, BLEND_VIEW),
        Readout(
            "transmittance",
            ("Its transmittance", "它的透射率"),
            digits=4,
            view=BLEND_VIEW,
        ),
        whole("walking", WALKING, 1, BLEND_VIEW),
    ],
    tags={
        "nearest": ("all the splats, nearest first", "全部高斯点，由近到远"),
        "list": ("the chosen tile's list", "所选图块的列表"),
        "color": ("colour", "颜色"),
        "transmittance": ("transmittance", "透射率"),
        "stopped": ("stopped early", "已提前终止"),
        "ended": ("end of the list", "列表结束"),
    },
)
