"""m10: from boxes to lists, and from a list to pixels."""

from contextlib import suppress
from functools import partial
from unittest.mock import patch

import numpy as np

from exercises import canvas
from exercises.challenges.m10 import TASK as CHALLENGE
from exercises.inputs import EASY_VIEWPORT, Row, ellipses, uniform
from exercises.task import (
    GLSL,
    NUMPY,
    Case,
    Exercise,
    Shader,
    Task,
    each,
    known,
    unpictured,
)
from shared import tiles
from shared.arrays import Floats, Indices, Size
from shared.blending import transmittance
from shared.gl.tile_shader import run_tile_shader
from shared.scenes.toy import BLUE, ORANGE
from shared.screen import Ellipses
from shared.tiles import (
    MIN_LIGHT,
    TileLists,
    bin_splats,
    blend_tiles,
    blend_under,
    deal,
    exclusive_scan,
    tile_box,
    tile_boxes,
    tile_pixels,
)

RED, GREEN, PURPLE = (0.9, 0.2, 0.25), (0.3, 0.75, 0.35), (0.6, 0.35, 0.9)
PILE = [((122 + 2 * k, 126 - k), (27, 22), 30 * k) for k in range(10)]
SCENE = ellipses([
    ((135, 115), (36, 5), -50, 0.95, RED),
    ((240, 90), (26, 7), 60, 0.9, (1, 1, 1)),
    *((*shape, 0.99, ORANGE) for shape in PILE),
    ((12, 55), (24, 16), 40, 0.95, PURPLE),  # over the left edge
    ((255, 75), (24, 13), -25, 0.95, GREEN),
    ((165, 140), (60, 20), 20, 0.95, BLUE),
])  # fmt: skip
STOP_MARK, STOP_COLOR = np.s_[5:11, 5:11, :3], (1, 1, 1)
FAR_TILES = 256
RIGHT_SCAN = exclusive_scan
SHADER = "m10.comp"

Blended = tuple[Floats, Floats, int]
Tiled = tuple[Floats, Indices]


def picture() -> Floats:
    paper = canvas.blank()
    boxes = tile_boxes(SCENE, canvas.SIZE)
    boxes = np.where(boxes.min(axis=1)[:, None] < 0, (1, 1, 0, 0), boxes)
    with suppress(ValueError):  # a wrong bin may be no tile at all
        # A wrong scan would make such bins in `deal`, and draw nothing. So it
        # is shown where it can be: in finding the starts of the lists.
        with patch.object(tiles, "exclusive_scan", RIGHT_SCAN):
            entries, _, lengths = bin_splats(boxes, canvas.SIZE)
            # That dealt twice, so a backwards `deal` has undone itself.
            tile = np.repeat(np.arange(lengths.size), lengths.ravel())
            entries = entries[deal(tile, tile, lengths.size)[0]]
        starts = exclusive_scan(lengths.ravel()).reshape(lengths.shape)
        paper, taken = blend_tiles(SCENE, TileLists(entries, starts, lengths))
        for row, column in np.argwhere(taken < lengths):
            paper[tile_pixels(row, column)][STOP_MARK] = STOP_COLOR
    return canvas.finished(paper)


def box_halved(
    center_px: Floats, box_px: Floats, viewport: Floats, tile_px: Floats
) -> Indices:
    return tile_box(center_px, box_px / 2, viewport, tile_px)


def not_clipped(
    center_px: Floats, box_px: Floats, viewport: Floats, tile_px: Floats
) -> Indices:
    # In the middle of a far larger picture, no edge cuts a box.
    shift_px = FAR_TILES * tile_px[..., None]
    box = tile_box(center_px + shift_px, box_px, 2 * shift_px, tile_px)
    return np.where(box[..., :1] > box[..., 2:3], box, box - FAR_TILES)


def inclusive(counts: Indices) -> Indices:
    return np.cumsum(counts)


def filled_backwards(
    first: Indices, last: Indices, bins: int
) -> tuple[Indices, Indices]:
    items, bin_of = deal(first[::-1], last[::-1], bins)
    return len(first) - 1 - items, bin_of


def blend(
    alpha: Floats, color: Floats, weight: Floats, stop: Floats
) -> Blended:
    """Add colours by `weight` (K, P), until `stop` (K,) is MIN_LIGHT."""
    taken = int((stop > MIN_LIGHT).sum())
    total = weight[:taken].T @ color[:taken]
    return total, (1 - alpha[:taken]).prod(axis=0), taken


def not_dimmed(alpha: Floats, color: Floats) -> Blended:
    return blend(alpha, color, alpha, transmittance(alpha).max(axis=1))


def dimmed_first(alpha: Floats, color: Floats) -> Blended:
    left = transmittance(alpha)
    return blend(alpha, color, alpha * left * (1 - alpha), left.max(axis=1))


def stops_for_one(alpha: Floats, color: Floats) -> Blended:
    left = transmittance(alpha)
    return blend(alpha, color, alpha * left, left.min(axis=1))


def never_stops(alpha: Floats, color: Floats) -> Blended:
    return blend(
        alpha, color, alpha * transmittance(alpha), np.ones(len(alpha))
    )


def start_forgotten(splats: Ellipses, lists: TileLists) -> Tiled:
    return blend_tiles(splats, lists._replace(starts=0 * lists.starts))


def entries_skipped(splats: Ellipses, lists: TileLists) -> Tiled:
    # Past a buffer's end, most drivers read 0: a splat with no opacity.
    beyond = ellipses([((0, 0), (1, 1), 0, 0, RED)])
    padded = Ellipses(*map(np.concatenate, zip(splats, beyond, strict=True)))
    places = np.arange(len(lists.entries)).clip(max=len(splats.opacity))
    return blend_tiles(padded, lists._replace(entries=places))


def tiles_by_column(splats: Ellipses, lists: TileLists) -> Tiled:
    entries, starts, lengths = lists
    turned = (a.reshape(a.shape[::-1]).T for a in (starts, lengths))
    return blend_tiles(splats, TileLists(entries, *turned))


def pixel_corner(splats: Ellipses, lists: TileLists) -> Tiled:
    moved = splats._replace(center_px=splats.center_px + 0.5)
    return blend_tiles(moved, lists)


def transmittance_stored(splats: Ellipses, lists: TileLists) -> Tiled:
    pixels, taken = blend_tiles(splats, lists)
    return np.dstack([pixels[..., :3], 1 - pixels[..., 3]]), taken


def taken_unwritten(splats: Ellipses, lists: TileLists) -> Tiled:
    return blend_tiles(splats, lists)[0], 0 * lists.lengths


def loop_not_dimmed(splats: Ellipses, lists: TileLists) -> Tiled:
    with patch.object(tiles, "blend_under", not_dimmed):
        return blend_tiles(splats, lists)


def loop_dimmed_first(splats: Ellipses, lists: TileLists) -> Tiled:
    with patch.object(tiles, "blend_under", dimmed_first):
        return blend_tiles(splats, lists)


def loop_never_stops(splats: Ellipses, lists: TileLists) -> Tiled:
    with patch.object(tiles, "blend_under", never_stops):
        return blend_tiles(splats, lists)


def tiled(rows: list[Row], size: Size) -> Case:
    splats = ellipses(rows)
    return Case((splats, bin_splats(tile_boxes(splats, size), size)))


# Inside; short of a tile's first pixel centre; just on it; over two corners;
# off the picture; between two pixel centres.
BOXES = each(
    [(40, 30), (40, 30), (40, 30), (5, 3), (195, 90), (-30, 50), (20, 20.0)],
    [(20, 9), (8.49, 2), (8.51, 2.7), (30, 9), (30, 40), (9, 9), (0.3, 5.0)],
    [EASY_VIEWPORT] * 7,
    [16] * 7,
) + each(
    uniform(31, -20, 150, 2) + 0.005,  # so that no edge is on a pixel centre
    uniform(32, 1, 40, 2),
    np.tile(EASY_VIEWPORT, (16, 1)),
    np.resize([16, 32], 16),
)
# A picture that ends with a tile, and one pixel after it; a box that holds one
# pixel centre; and one that holds the picture's first pixel, and no other.
BOXES += each(
    [(60, 30), (60, 30), (20.5, 36.5), (-2, -2.0)],
    [(20, 9), (20, 9), (0.3, 0.3), (3, 3.0)],
    [(64, 32), (65, 33), (64, 48), (64, 48.0)],
    [16] * 4,
)
COUNTS = [[3, 1, 4, 2], [2, 0, 0, 5, 1], [7], uniform(33, 0, 9).astype(int)]
FIRST = uniform(34, 0, 6).astype(int)
MANY = 99 * (np.arange(120) * 7 % 11 % 5)
SPANS = [
    ([2, 0, 2, 1, 0], [2, 0, 2, 1, 0], 3),
    ([1, 0, 2], [2, 3, 2], 5),
    ([0, 1, 0], [1, 0, 0], 2),  # item 1 has an empty box
    ([3, 0], [0, 1], 4),
    (FIRST, FIRST + uniform(35, 0, 3).astype(int), 9),
    (MANY, MANY + 1, 400),  # with so many ties, only a stable sort will do
]
COLORS = uniform(36, 0, 1, 3)
LAYERS = [
    ([[0.5], [0.8]], np.eye(3)[:2]),
    ([[0.99], [0.9], [0.5]], np.eye(3)),  # it stops after two
    ([[0.99, 0.2], [0.9, 0.5], [0.5, 0.6]], np.eye(3)),  # one pixel goes on
    ([[0.9], [0.9], [0.795], [0.05], [0.5]], COLORS[:5]),  # as WALLS do
    (uniform(37, 0.2, 0.9, 5), COLORS),
    (np.zeros((0, 4)), COLORS[:0]),
]

# These walls leave 0.1, 0.01, 0.00205 and 0.00195, so the fifth is not taken.
WALLS: list[Row] = [
    ((9, 5), (1e4, 1e4), 0, opacity, color)
    for opacity, color in zip(
        (0.9, 0.9, 0.795, 0.05, 0.5),
        (RED, GREEN, BLUE, ORANGE, PURPLE),
        strict=True,
    )
]
SCATTERED: list[Row] = [
    ((38, 24), (3, 1.5), 30, 0.6, RED),
    ((21, 13), (7, 3), -20, 0.7, GREEN),
    ((7, 6), (2, 2.5), 0, 0.9, BLUE),
    ((30, 10), (5, 1), 70, 0.8, ORANGE),
]
TILINGS = [
    tiled([((6, 9), (3, 2), 30, 0.8, RED)], (16, 16)),
    tiled(SCATTERED, (48, 32)),
    tiled(WALLS, (32, 16)),
]
EXERCISE = Exercise(
    "m10",
    [
        Task(tile_box, BOXES, known(box_halved, not_clipped), sides=(NUMPY,)),
        Task(
            exclusive_scan,
            [Case((np.array(counts),)) for counts in COUNTS],
            known(inclusive),
            sides=(NUMPY,),
        ),
        Task(
            deal,
            [Case((np.array(a), np.array(b), bins)) for a, b, bins in SPANS],
            known(filled_backwards),
            sides=(NUMPY,),
        ),
        Task(
            blend_under,
            [Case((np.array(alpha), color)) for alpha, color in LAYERS],
            known(not_dimmed, dimmed_first, stops_for_one, never_stops),
            sides=(NUMPY,),
        ),
        Task(
            blend_tiles,
            TILINGS,
            known(start_forgotten, tiles_by_column)
            + unpictured(entries_skipped)
            + unpictured(pixel_corner, transmittance_stored, taken_unwritten)
            + unpictured(loop_not_dimmed, loop_dimmed_first, loop_never_stops),
            sides=(GLSL,),
            shader=Shader(SHADER, partial(run_tile_shader, shader=SHADER)),
            optional=True,
        ),
        CHALLENGE,
    ],
    picture,
)
