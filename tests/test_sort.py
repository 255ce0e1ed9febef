"""The GPU's sort on its own, with no splats, against NumPy's."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from shared.gl.compute import groups_for, run, unsigned
from shared.gl.gpu import Gpu
from shared.gl.memory import Buffers
from shared.gl.source import SHADERS
from shared.renderers import sort
from shared.renderers.tiles.bin import Bin
from shared.renderers.tiles.project import Projected
from shared.renderers.tiles.tiling import Grid, Tiling
from tests.support import exhaustive, words_of

pytestmark = pytest.mark.gpu
TILING = Tiling(min_segment=64)
SUBMIT = """#version 430 core
#include "sort/submit.glsl"
layout(local_size_x = 256) in;
layout(std430) readonly buffer Given { uvec2 given[]; };
void main() {
    uint mine = gl_GlobalInvocationID.x;
    start_submitting();
    if (mine < given.length()) submit(mine, given[mine]);
    finish_submitting();
}
"""


@pytest.fixture(scope="module")
def gpu(context, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shaders")
    (folder / "submit.comp").write_text(SUBMIT)
    return Gpu(context, (folder, SHADERS))


@pytest.fixture
def submit(gpu, keep):
    def submit(keys, boxes):
        packed = np.broadcast_to(boxes, (len(keys), 4)).astype("u1", "C")
        given = np.column_stack([keys, packed.view("u4")]).astype("u4")
        items = sort.empty_items(keep(Buffers(gpu)), TILING, len(keys), 0)
        items.census.clear()
        run(
            gpu,
            "submit.comp",
            TILING.defines + unsigned(DROPPED=sort.DROPPED),
            groups_for(len(keys), 256),
            given=keep(gpu.ctx.buffer(given)),
            **items._asdict(),
        )
        return items

    return submit


def places_of(pairs):
    """Where the pairs are, without the padding, and each bin's length."""
    count = words_of(pairs.tile_bins)[0]
    starts, sizes = words_of(pairs.spans).reshape(-1, 2)[:count].T.astype(int)
    shifts = np.repeat(starts - (sizes.cumsum() - sizes), sizes)
    return shifts + np.arange(sizes.sum()), sizes


def sorted_lists(keys, boxes):
    """The lists by a second method: every pair, then one stable sort."""
    seen = np.flatnonzero(keys != sort.DROPPED)
    order = seen[np.argsort(keys[seen], kind="stable")]
    left, bottom, right, top = boxes[order].T
    width = right - left + 1
    counts = width * (top - bottom + 1)
    owner = np.repeat(np.arange(len(order)), counts)
    nth = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    rows, columns = np.divmod(nth, width[owner])
    numbers = 32 * (bottom[owner] + rows) + left[owner] + columns
    by_tile = np.argsort(numbers, kind="stable")
    return order[owner][by_tile], numbers[by_tile]


def random_boxes(rng, count, side):
    low = rng.integers(0, side, (count, 2))
    large = rng.random((count, 1)) < 100 / (count + 3000)
    sizes = rng.geometric(np.where(large, 0.02, 0.4), (count, 2))
    high = np.minimum(low + sizes - 1, side - 1)
    high[9:10], low[9:10] = side - 1, 0  # one that covers everything
    return np.hstack([low, high])


KEYS = {
    "random": lambda rng, n: rng.integers(0, 2**32 - 1, n),
    "equal": lambda rng, n: np.full(n, 7),
    "falling": lambda rng, n: np.arange(n)[::-1],
    "clumped": lambda rng, n: 4 ** rng.integers(0, 16, n) + np.arange(n) % 3,
}


@pytest.mark.parametrize("kind", KEYS)
@pytest.mark.parametrize("count", [1, 33, 20_001])
def test_one_tile_is_a_stable_argsort(gpu, keep, submit, kind, count):
    keys = KEYS[kind](np.random.default_rng(count), count)
    keys[1::97] = sort.DROPPED
    items = submit(keys, 0)
    pairs = sort.sort(keep(Buffers(gpu)), TILING, items, Grid(1, 1, 64))
    places, sizes = places_of(pairs)
    assert_array_equal(
        words_of(pairs.indices)[places],
        sorted_lists(keys, np.zeros((count, 4), int))[0],
    )
    assert sizes.max() < 2000  # the splitters have shared them out


@pytest.mark.parametrize("kind", KEYS)
def test_a_bin_too_long_for_shared_memory(gpu, keep, submit, kind):
    keys = KEYS[kind](np.random.default_rng(0), 9000)
    items = submit(keys, 0)._replace(sample_count=0)  # so, no splitters
    pairs = sort.sort(keep(Buffers(gpu)), TILING, items, Grid(1, 1, 64))
    assert_array_equal(
        words_of(pairs.indices)[:9000], np.argsort(keys, kind="stable")
    )


def test_more_large_items_than_can_be_set_aside(gpu, keep, submit):
    keys = np.random.default_rng(0).permutation(1000)
    items = submit(keys, (0, 0, 23, 15))
    pairs = sort.sort(keep(Buffers(gpu)), TILING, items, Grid(3, 2, 64))
    indices = words_of(pairs.indices)[places_of(pairs)[0]]
    assert_array_equal(indices, np.tile(np.argsort(keys), 6))


@pytest.mark.parametrize(
    ("count", "bits", "grid"),
    [
        (1, 1, (1, 1)),
        (1023, 9, (3, 2)),
        (1025, 27, (5, 17)),
        (16_387, 30, (32, 18)),
        exhaustive(300_001, 18, (1, 2)),  # more samples than a tile can hold
        exhaustive(2_500_003, 2, (20, 9)),  # indices reach into the keys
    ],
)
def test_the_lists_their_masks_and_their_plan(
    gpu, keep, submit, count, bits, grid
):
    rng = np.random.default_rng(count)
    keys = 4 * rng.integers(0, 2**bits - 1, count, endpoint=True)
    keys[1:][rng.random(count - 1) < 0.01] = sort.DROPPED
    boxes = random_boxes(rng, count, np.multiply(grid, 8))
    indices, numbers = sorted_lists(keys, boxes // 8)
    items = submit(keys, boxes)
    projected = Projected(None, None, items, Grid(*grid, 64), None)
    lists = keep(Bin(gpu, TILING))(projected)
    places, _ = places_of(lists.pairs)
    assert_array_equal(words_of(lists.pairs.indices)[places], indices)

    end = places[-1] // 32 * 32 + 32
    words = words_of(lists.pairs.strip_masks)
    by_strip = words[: len(words) // 16 * 16].view("u1").reshape(2, 8, -1)
    found = np.unpackbits(by_strip, -1, bitorder="little")
    corner = 8 * np.array([numbers % 32, numbers // 32])
    strips = corner[:, None] + np.arange(8)[:, None]
    first, last = boxes[indices].T.reshape(2, 2, 1, -1)
    expected = np.zeros((2, 8, end), bool)
    expected[..., places] = (first <= strips) & (strips <= last)
    assert_array_equal(found[..., :end], expected)

    plan = words_of(lists.plan).reshape(-1, 4).astype(int)
    tile, start, stop, layer = plan[1 + 576 :][: plan[0, 0]].T
    assert set(tile) == {32 * y + x for y, x in np.ndindex(grid[::-1])}
    in_order = np.argsort(start)  # the jobs take each word once
    owners = np.repeat(tile[in_order], (stop - start)[in_order])
    assert len(owners) == end // 32
    assert_array_equal(owners[places // 32], numbers)
    assert (stop - start).max() <= 2 + len(owners) / 48
    layer = layer[layer != 2**32 - 1]
    assert sorted(layer) == list(range(len(layer)))
    assert len(layer) <= lists.most_layers
