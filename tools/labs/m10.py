"""m10's lab: each pass on twelve splats, worked out here by NumPy.

WebGL2 has no compute shaders, so the script only shows these arrays.
"""

import numpy as np
from numpy.typing import ArrayLike

from exercises.tiled import TILE_PX, ellipses
from shared.app.frame import Frame
from shared.app.guides import draw_lines_px
from shared.app.options import DEFAULT_SIZE
from shared.arrays import Indices
from shared.blocks import blend_under, box_distance_sq, to_sigmas
from shared.extent import reach_sigmas
from shared.pictures import to_bytes
from shared.tiles import (
    BLOCK_PX,
    DIGIT_BITS,
    MAX_COLUMNS,
    block_list,
    deal,
    digit_count,
    exclusive_scan,
    radix_order,
    strip_bits,
    tile_lists,
)
from tools.labs.parts import Choice, Group, Lab, Readout, Scene, Slider, Words

COLUMNS, ROWS = 6, 3
SIZE = (COLUMNS * TILE_PX, ROWS * TILE_PX)
STRIPS = TILE_PX // BLOCK_PX
ZOOM = 6  # the lab's pixels to one of the scene's
CORNER_PX = np.array([32, 184])  # which leaves room for cards below
GRID_COLOR = (1, 1, 1, 0.35)
OPENING_PX = (43, 19)  # in a block that stops early
BOXES_VIEW, DEPTH_VIEW, TILES_VIEW, STRIPS_VIEW, BLEND_VIEW = range(5)

# The script calls them A to L. Five pile up, and hide what is behind them.
SCENE = ellipses([
    ((14, 36), (4, 2.2), 30, (0.3, 0.8, 0.4), 0.9, 4.713),
    ((45, 21), (8, 6), 70, (1.0, 0.55, 0.15), 0.99, 2.937),
    ((62, 27), (9, 4), 25, (0.2, 0.55, 1.0), 0.95, 7.371),
    ((41, 23), (6, 1.3), -50, (0.95, 0.25, 0.3), 0.8, 1.229),
    ((82, 11), (3.5, 2.5), -20, (0.95, 0.45, 0.75), 0.9, 2.353),
    ((42, 19), (8, 6), 0, (0.95, 0.8, 0.2), 0.99, 3.407),
    ((27, 13), (7, 3), 20, (0.6, 0.4, 0.95), 0.95, 8.691),
    ((44, 20), (7, 6), 0, (0.75, 0.4, 0.2), 0.99, 3.943),
    ((34, 31), (1.5, 1.2), 0, (0.9, 0.9, 0.9), 0.9, 1.967),
    ((45, 19), (7, 6), 0, (0.55, 0.7, 0.2), 0.99, 5.119),
    ((77, 35), (4, 1.6), -60, (0.2, 0.8, 0.8), 0.9, 6.283),
    ((43, 20), (7, 6), 90, (0.5, 0.55, 0.7), 0.99, 5.831),
])  # fmt: skip
COUNT = len(SCENE.depth)
BOXES, ORDER = SCENE.boxes(SIZE), radix_order(SCENE.depth)
SPLATS, TILES = tile_lists(BOXES, ORDER)
COUNTS = np.bincount(TILES, minlength=ROWS * MAX_COLUMNS).reshape(ROWS, -1)
STARTS = exclusive_scan(COUNTS.ravel()).reshape(COUNTS.shape)


def depth_rounds() -> dict[str, ArrayLike]:
    """Each key's digits, lowest first, and the order after each round."""
    keys = SCENE.depth.astype(np.float32).view(np.uint32).astype(int)
    keys -= keys.min()
    bins, rounds = 1 << DIGIT_BITS, digit_count(int(keys.max()).bit_length())
    digits = keys // bins ** np.arange(rounds)[:, None] % bins
    orders = [np.arange(COUNT)]
    for digit in digits:
        now = digit[orders[-1]]
        orders.append(orders[-1][deal(now, now, bins)[0]])
    return {"digits": digits, "orders": orders}


def list_at(pixel: Indices) -> tuple[Indices, Indices]:
    """The splats of a pixel's tile, and their bits for its strips."""
    column, row = tile = pixel // TILE_PX
    splats = SPLATS[STARTS[row, column] :][: COUNTS[row, column]]
    boxes = SCENE.boxes(SIZE, BLOCK_PX)[splats]
    return splats, strip_bits(boxes, tile, STRIPS)


def blends() -> dict[str, ArrayLike]:
    """Each block, by row and column, after each number of splats."""
    grid = (SIZE[1] // BLOCK_PX, SIZE[0] // BLOCK_PX)
    pixels = np.zeros((*grid, COUNT + 1, BLOCK_PX**2, 4))  # colour and light
    taken = np.zeros((*grid, COUNT + 1), int)
    touches = np.zeros((*grid, COUNT), bool)
    strips = np.zeros((*grid, 2, COUNT), int)  # for the block's two
    for block in np.ndindex(grid):
        corner_px = BLOCK_PX * np.array(block[::-1])
        low_px = corner_px + 0.5 - SCENE.center_px
        distance_sq = box_distance_sq(
            to_sigmas(SCENE.covariance), low_px, low_px + BLOCK_PX - 1
        )
        touches[block] = distance_sq <= reach_sigmas(SCENE.opacity) ** 2
        splats, bits = list_at(corner_px)
        column, row = corner_px % TILE_PX // BLOCK_PX
        strips[block][:, : len(splats)] = bits[0, column], bits[1, row]
        splats = splats[block_list(bits, column, row)]
        alpha = SCENE.alpha(splats, corner_px, BLOCK_PX)
        for k in range(COUNT + 1):
            color, light, taken[block][k] = blend_under(
                alpha[:k], SCENE.color[splats[:k]]
            )
            pixels[block][k] = np.column_stack([color, light])
    finished = pixels[:, :, -1].reshape(*grid, BLOCK_PX, BLOCK_PX, 4)
    picture = finished.swapaxes(1, 2).reshape(SIZE[1], SIZE[0], 4).copy()
    picture[..., 3] = 1
    return {
        "blocks": to_bytes(pixels),
        "picture": to_bytes(picture),
        "lights": pixels[..., 3].max(axis=-1),
        "taken": taken,
        "touches": touches,
        "strips": strips,
    }


GRID_PX = CORNER_PX + ZOOM * np.array(
    [[(x, 0), (x, SIZE[1])] for x in range(0, SIZE[0] + 1, TILE_PX)]
    + [[(0, y), (SIZE[0], y)] for y in range(0, SIZE[1] + 1, TILE_PX)]
)
ARRAYS = depth_rounds() | blends()
ROUNDS = len(np.asarray(ARRAYS["digits"]))


def draw_still(frame: Frame) -> None:
    """The scene and its tiles, in the middle of the picture."""
    picture = np.asarray(ARRAYS["picture"]).repeat(ZOOM, 0).repeat(ZOOM, 1)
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


PASSES = [
    ("Boxes", "包围盒"),
    ("Depth", "深度"),
    ("Tiles", "图块"),
    ("Strips", "条带"),
    ("Blend", "混合"),
]
WHICH = ("Splat (0 is A)", "高斯点（0 为 A）")
DEALT = ("Items dealt", "已分发项数")
ROW_COUNTS = ("Counts in its row", "所在行的计数")
ROW_STARTS = ("Their starts, from the scan", "扫描得到的起点")

LAB = Lab(
    picture=(
        "Twelve splats on a grid of six by three tiles.",
        "六列三行图块上的十二个高斯点。",
    ),
    hint=(
        "Take the steps in turn, and move their sliders. "
        "Click or tap the picture to choose a tile and a block.",
        "依次选择每个步骤，并拖动它的滑块。点按画面可选择图块和像素块。",
    ),
    scene=Scene(
        draw_still,
        {
            **ARRAYS,
            "size": SIZE,
            "zoom": ZOOM,
            "corner": CORNER_PX,
            "tilePx": TILE_PX,
            "blockPx": BLOCK_PX,
            "grid": GRID_PX.swapaxes(0, 1),
            "gridColor": GRID_COLOR,
            "center_px": SCENE.center_px,
            "box_px": SCENE.box_px,
            "color": SCENE.color,
            "depth": SCENE.depth,
            "boxes": BOXES,
            "pairs": np.column_stack([SPLATS, *divmod(TILES, MAX_COLUMNS)]),
            "counts": COUNTS[:, :COLUMNS],
            "starts": STARTS[:, :COLUMNS],
        },
    ),
    groups=[
        Group(
            ("Step by step", "逐步查看"),
            [
                Choice("view", ("Step", "步骤"), PASSES),
                steps("splat", WHICH, 2, COUNT - 1, BOXES_VIEW),
                steps("rounds", ("Rounds", "轮数"), 0, ROUNDS, DEPTH_VIEW),
                steps("dealt", DEALT, 4, COUNT, TILES_VIEW),
                steps("walk", ("Splats", "高斯点数"), 1, COUNT, BLEND_VIEW),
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
        Readout(
            "depths",
            ("The cards' depths, row by row", "各卡片的深度（逐行排列）"),
            (3, 4),
            digits=1,
            view=DEPTH_VIEW,
        ),
        whole("counts", ROW_COUNTS, COLUMNS, TILES_VIEW),
        whole("starts", ROW_STARTS, COLUMNS, TILES_VIEW),
        whole(
            "met",
            ("Boxes that meet the block", "碰到像素块的包围盒"),
            1,
            STRIPS_VIEW,
        ),
        whole("taken", ("Splats read", "已读取的高斯点数"), 1, BLEND_VIEW),
        Readout(
            "light",
            ("Most light left in the block", "像素块内最大的透射率"),
            digits=4,
            view=BLEND_VIEW,
        ),
    ],
    tags={
        "file": ("in the file's order", "文件中的顺序"),
        "nearest": ("nearest first", "由近到远"),
        "vertical": ("vertical strip", "竖条带"),
        "horizontal": ("horizontal strip", "横条带"),
        "both": ("both", "两者都是"),
        "color": ("colour", "颜色"),
        "light": ("light", "透射率"),
        "misses": ("misses the block", "未触及像素块"),
        "stopped": ("stopped early", "已提前终止"),
        "ended": ("end of the list", "列表结束"),
    },
)
