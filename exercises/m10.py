"""m10: from boxes to lists, and from a list to pixels."""

from unittest.mock import patch

import numpy as np

from exercises import canvas
from exercises.inputs import EASY_VIEWPORT, uniform
from exercises.task import NUMPY, Case, Exercise, Task, each, known
from exercises.tiled import TILE_PX, ellipses
from shared import tiles
from shared.arrays import Floats, Indices
from shared.blocks import blend_under
from shared.scenes.toy import BLUE, ORANGE
from shared.tiles import MAX_COLUMNS, MIN_LIGHT, deal, exclusive_scan, tile_box

RED, GREEN, PURPLE = (0.9, 0.2, 0.25), (0.3, 0.75, 0.35), (0.6, 0.35, 0.9)
PILE = [((122 + 2 * k, 126 - k), (27, 22), 30 * k) for k in range(10)]
SCENE = ellipses([
    ((255, 75), (24, 13), -25, GREEN, 0.95, 5.3),
    ((165, 140), (60, 20), 20, BLUE, 0.95, 7.9),
    *((*shape, ORANGE, 0.99, 3.1 + k / 7) for k, shape in enumerate(PILE)),
    ((135, 115), (36, 5), -50, RED, 0.95, 1.7),
    ((12, 55), (24, 16), 40, PURPLE, 0.95, 4.4),  # over the left edge
    ((240, 90), (26, 7), 60, (1, 1, 1), 0.9, 2.6),
])  # fmt: skip
STOP_MARK, STOP_COLOR = np.s_[5:11, 5:11], (1, 1, 1)
FAR_TILES = 256
RIGHT_SCAN = exclusive_scan

Blended = tuple[Floats, Floats, int]


def picture() -> Floats:
    # A wrong scan would send `deal` past its array's end, and draw nothing.
    # So it is shown where it can be: in finding the starts of the lists.
    with patch.object(tiles, "exclusive_scan", RIGHT_SCAN):
        order, boxes = tiles.radix_order(SCENE.depth), SCENE.boxes(canvas.SIZE)
        order = order[boxes[order].min(axis=1) >= 0]  # the others have no bin
        splats, numbers = tiles.tile_lists(boxes, order)
    lengths = np.bincount(numbers)
    starts = exclusive_scan(lengths)
    paper = canvas.blank()
    for tile in np.flatnonzero(lengths):
        y, x = TILE_PX * np.array(divmod(tile, MAX_COLUMNS))
        square = paper[y : y + TILE_PX, x : x + TILE_PX, :3]
        if square.size:
            mine = splats[starts[tile] :][: lengths[tile]]
            alpha = SCENE.alpha(mine, np.array([x, y]), TILE_PX)
            color, _, taken = blend_under(alpha, SCENE.color[mine])
            square[:] = color.reshape(square.shape)
            if taken < len(mine):
                square[STOP_MARK] = STOP_COLOR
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
    """Add colours by `weight` (K, P), until `stop` (K,) is no light."""
    taken = int((stop > MIN_LIGHT).sum())
    total = weight[:taken].T @ color[:taken]
    return total, (1 - alpha[:taken]).prod(axis=0), taken


def light_at(alpha: Floats) -> Floats:
    """The light (K, P) that reaches each splat."""
    return np.cumprod(np.insert(1 - alpha, 0, 1, axis=0), axis=0)[:-1]


def light_ignored(alpha: Floats, color: Floats) -> Blended:
    return blend(alpha, color, alpha, light_at(alpha).max(axis=1))


def dimmed_first(alpha: Floats, color: Floats) -> Blended:
    light = light_at(alpha)
    return blend(alpha, color, alpha * light * (1 - alpha), light.max(axis=1))


def stops_for_one(alpha: Floats, color: Floats) -> Blended:
    light = light_at(alpha)
    return blend(alpha, color, alpha * light, light.min(axis=1))


def never_stops(alpha: Floats, color: Floats) -> Blended:
    return blend(alpha, color, alpha * light_at(alpha), np.ones(len(alpha)))


# Inside; short of a tile's first pixel centre; just on it; over two corners;
# off the picture; between two pixel centres.
BOXES = each(
    [(40, 30), (40, 30), (40, 30), (5, 3), (195, 90), (-30, 50), (20, 20.0)],
    [(20, 9), (8.3, 2.3), (8.7, 2.7), (30, 9), (30, 40), (9, 9), (0.3, 5.0)],
    [EASY_VIEWPORT] * 7,
    [16] * 7,
) + each(
    uniform(31, -20, 150, 2) + 0.005,  # so that no edge is on a pixel centre
    uniform(32, 1, 40, 2),
    np.tile(EASY_VIEWPORT, (16, 1)),
    np.resize([16, 32], 16),
)
COUNTS = [[3, 1, 4, 2], [2, 0, 0, 5, 1], [7], uniform(33, 0, 9).astype(int)]
FIRST = uniform(34, 0, 6).astype(int)
SPANS = [
    ([2, 0, 2, 1, 0], [2, 0, 2, 1, 0], 3),
    ([1, 0, 2], [2, 3, 2], 5),
    ([0, 1, 0], [1, 0, 0], 2),  # item 1 has an empty box
    (FIRST, FIRST + uniform(35, 0, 3).astype(int), 9),
]
COLORS = uniform(36, 0, 1, 3)
LAYERS = [
    ([[0.5], [0.8]], np.eye(3)[:2]),
    ([[0.99], [0.9], [0.5]], np.eye(3)),  # it stops after two
    ([[0.99, 0.2], [0.9, 0.5], [0.5, 0.6]], np.eye(3)),  # one pixel goes on
    (uniform(37, 0.2, 0.9, 5), COLORS),
    (np.zeros((0, 4)), COLORS[:0]),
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
            known(light_ignored, dimmed_first, stops_for_one, never_stops),
            sides=(NUMPY,),
        ),
    ],
    picture,
    drawn=False,  # m10 runs shaders, which these functions only restate
)
