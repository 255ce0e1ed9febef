"""A sample sort on the GPU: from items to a list for each tile, in order.

An item has a key and a box, and joins the list of every tile under its box.
Equal keys stay in the order of their items. With a grid of one tile, this is
a plain stable argsort.

    split     a few items, the samples, say where to cut the lists into bins
    count     how many pairs each bin gets
    scatter   the pairs go to their bins, in any order
    finish    one workgroup sorts each bin, in its shared memory

A shader makes the items with shaders/sort/submit.glsl. Nothing is read back,
so Python knows only the most pairs that there can be.
"""

import itertools
import math
from functools import cache
from typing import Any, NamedTuple

import moderngl

from shared.gl.compute import flush, run, unsigned
from shared.gl.memory import (
    VECTOR_BYTES,
    WORD_BYTES,
    Buffers,
    storage_block_bytes,
)
from shared.gl.native import get_integer
from shared.renderers.tiles.tiling import Grid, Tiling

ITEM_BYTES = PAIR_BYTES = 2 * WORD_BYTES
DROPPED = 2**32 - 1  # an item with this key is left out
BOX_BITS = 12  # see shaders/sort/pair.glsl
WORD_BITS = 32
WALK_STEP = 32 * WORD_BITS  # pairs: see shaders/tiles/walk.glsl
# The lists' room, in (tile, item) pairs. A large capture makes 1 to 3 a
# splat, and a small one up to 20 from close by.
PAIRS_AN_ITEM, AMPLE_PAIRS, MIN_PAIRS_AN_ITEM = 64, 1 << 23, 4
# One item in 128 at most is a sample, so bins have about 512 pairs or more.
MIN_SAMPLE_SHIFT, SAMPLES_A_BIN = 7, 4
GOLDEN_RATIO = 0.618  # of a circle: steps of this size spread most evenly
# The pairs that a workgroup can sort, and those of one thread. A small scene
# has short bins, and with less memory each, more workgroups run at once.
SMALL_CAPACITY, FEW_ITEMS, PAIRS_A_THREAD = 1536, 700_000, 4
DEALING_THREADS = 1024  # to count and to scatter
MOST_DEALERS, MOST_SORTERS = 128, 1024  # workgroups: enough for any GPU
MIN_RUN_SHIFT, RUNS_A_DEALER = 3, 128  # see shaders/sort/deal.glsl
GL_MAX_COMPUTE_SHARED_MEMORY_SIZE = 0x8262


class Room(NamedTuple):
    """What fits in a workgroup's shared memory."""

    bins: int  # with a counter and a splitter each
    pairs: int


# By its size in bytes. OpenGL promises only the smaller.
ROOMS = {32 * 1024: Room(2048, 2048), 48 * 1024: Room(3584, 4096)}


class Items(NamedTuple):
    """What shaders/sort/submit.glsl fills, and what it must be told."""

    items: moderngl.Buffer
    samples: moderngl.Buffer
    census: moderngl.Buffer  # see shaders/sort/census.glsl
    next_census: moderngl.Buffer
    item_count: int
    most_pairs: int
    sample_shift: int
    sample_count: int
    sample_stride: int


class Sorted(NamedTuple):
    """The lists end to end. A list is a run of bins, each padded to 32."""

    indices: moderngl.Buffer
    strip_masks: moderngl.Buffer  # the padding has no bit in them
    tile_bins: moderngl.Buffer  # see shaders/sort/split.comp
    spans: moderngl.Buffer  # see shaders/sort/scatter.comp


@cache
def room_in(ctx: moderngl.Context) -> Room:
    size = get_integer(ctx, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE)
    return ROOMS[max(needed for needed in ROOMS if needed <= size)]


def capacity_for(ctx: moderngl.Context, count: int) -> int:
    return SMALL_CAPACITY if count < FEW_ITEMS else room_in(ctx).pairs


def census(buffers: Buffers, tiling: Tiling, turn: int) -> moderngl.Buffer:
    return buffers.get(f"census {turn}", WORD_BYTES * (1 + tiling.levels))


def empty_items(
    buffers: Buffers, tiling: Tiling, count: int, turn: int
) -> Items:
    """Room for so many. The two turns, 0 and 1, swap their two censuses."""
    ctx, get = buffers.ctx, buffers.get
    bins = room_in(ctx).bins
    pairs = min(PAIRS_AN_ITEM * count, AMPLE_PAIRS)
    pairs = max(pairs, MIN_PAIRS_AN_ITEM * count)
    pairs = min(
        pairs, storage_block_bytes(ctx) // PAIR_BYTES - WORD_BITS * bins
    )
    most_samples = SAMPLES_A_BIN * bins
    shift = max((count // most_samples).bit_length(), MIN_SAMPLE_SHIFT)
    samples = count >> shift
    # With no common factor, a stride visits every place once.
    strides = itertools.count(int(GOLDEN_RATIO * samples))
    stride = next(s for s in strides if math.gcd(s, samples) == 1)
    return Items(
        get("items", ITEM_BYTES * count),
        get("samples", VECTOR_BYTES * samples),
        census(buffers, tiling, turn),
        census(buffers, tiling, 1 - turn),
        count,
        pairs,
        shift,
        samples,
        stride,
    )


def sort(
    buffers: Buffers,
    tiling: Tiling,
    items: Items,
    grid: Grid,
    capacity: int | None = None,
) -> Sorted:
    """The result is in `buffers`. Put a barrier before whatever reads it."""
    gpu, get, room = buffers.gpu, buffers.get, room_in(buffers.ctx)
    count, tiles = items.item_count, grid.columns * grid.rows
    spare_bins = (items.most_pairs >> items.sample_shift) // SAMPLES_A_BIN + 1
    bins = min(tiles + spare_bins, room.bins)
    places = items.most_pairs + WORD_BITS * bins  # each bin is padded
    dealers = min(count // DEALING_THREADS + 1, MOST_DEALERS)
    run_items = count // (dealers * RUNS_A_DEALER)
    high_index_bits = (count >> WORD_BITS - BOX_BITS).bit_length()
    result = Sorted(
        get("indices", WORD_BYTES * places),
        # A bit for each strip and place. A walk reads on past the last.
        get("masks", 2 * tiling.strips * (places + 2 * WALK_STEP) // 8),
        get("tile bins", WORD_BYTES * (1 + tiling.max_tiles)),
        get("spans", 2 * WORD_BYTES * room.bins),
    )
    inputs: dict[str, Any] = items._asdict() | result._asdict()
    inputs.update(
        splitters=get("splitters", PAIR_BYTES * room.bins),
        totals=get("totals", WORD_BYTES * room.bins),
        reserved=get("reserved", WORD_BYTES * room.bins * dealers),
        pairs=get("pairs", PAIR_BYTES * places),
        spare_bins=bins - tiles,
        run_shift=max(run_items.bit_length() - 1, MIN_RUN_SHIFT),
        high_index_mask=(1 << high_index_bits) - 1,
    )
    defines = tiling.defines + unsigned(
        DROPPED=DROPPED,
        BOX_BITS=BOX_BITS,
        MOST_BINS=room.bins,
        SAMPLES_A_BIN=SAMPLES_A_BIN,
    )
    capacity = capacity or capacity_for(gpu.ctx, count)
    sorting = defines + unsigned(
        CAPACITY=capacity, THREADS=capacity // PAIRS_A_THREAD
    )
    dealing = defines + unsigned(THREADS=DEALING_THREADS)
    sorters = (min(bins, MOST_SORTERS),)
    run(gpu, "sort/split.comp", sorting, grid[:2], **inputs)
    run(gpu, "sort/count.comp", dealing, (dealers,), **inputs)
    run(gpu, "sort/scatter.comp", dealing, (dealers,), **inputs)
    flush(gpu)  # a flush takes as long as a dispatch, so not after each
    run(gpu, "sort/finish.comp", sorting, sorters, barrier=0, **inputs)
    return result
