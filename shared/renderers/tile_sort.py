"""The GPU's one sorting step: deal items into bins, keeping their order.

By each digit of the depth, that is a radix sort. Then by each column and by
each row of tiles that a splat covers, it makes the tiles' lists.
"""

import struct
from collections.abc import Callable
from functools import cache

from shared.gl.compute import Kernels
from shared.gl.source import Defines
from shared.tiles import DIGIT_BITS, MAX_TILES

THREADS = 256
MAX_BINS = 1 << DIGIT_BITS
MAX_GROUPS = 1024  # enough to fill the largest GPUs
LEVELS = MAX_TILES.bit_length() - 1  # halved this often, the tiles are one
# The rounds' numbers. 0 to 3 are the depth's digits, as many as it needs.
COLUMNS, ROWS, DONE = 4, 5, 6
# Where things are in `frame`, in words: see shaders/tiles/frame.glsl.
LEVEL_WORD, COUNTS_WORD = LEVELS + 1, LEVELS + 3
WORD_BYTES, ITEM_BYTES = 4, 8
# How many items may wait in shared memory, in each round. More would leave a
# GPU core room for too few workgroups.
SLOTS = [3072] * COLUMNS + [1280, 512]
# A digit has many bins to set up, so its workgroups are larger and fewer.
DIGIT_THREADS, DIGIT_ITEMS_A_GROUP = 512, 1024
WARM_UP_FLUSHES, SCANS_A_FLUSH = 600, 6  # about 30 ms

DEFINES = {
    "MAX_GROUPS": f"{MAX_GROUPS}u",
    "LEVELS": f"{LEVELS}u",
    "DIGIT_BITS": DIGIT_BITS,
    "COLUMNS": COLUMNS,
    "ROWS": ROWS,
    "DONE": DONE,
}
PLAIN: Defines = (("THREADS", f"{THREADS}u"),)  # for every other shader


@cache
def variant(number: int, following: int, bins: int) -> Defines:
    """The constants of one round's shaders."""
    # A span of bins cannot be split into a low and a high part (rank.glsl).
    lows = 32 if number < COLUMNS else bins
    sizes = {"LOWS": lows, "HIGHS": bins // lows, "SLOTS": SLOTS[number]}
    rounds = ("ROUND", number), ("NEXT_ROUND", following)
    sizes["THREADS"] = DIGIT_THREADS if number < COLUMNS else THREADS
    return *rounds, *((name, f"{size}u") for name, size in sizes.items())


class TileSort:
    def __init__(self, kernels: Kernels, count: int, capacity: int) -> None:
        """For `count` items at first, and `capacity` at the most."""
        ctx = kernels.ctx
        self.kernels, self.count = kernels, count
        words = [0] * COUNTS_WORD + [count] + [0] * DONE
        self.frame = ctx.buffer(struct.pack(f"{len(words)}I", *words))
        self.items = ctx.buffer(reserve=ITEM_BYTES * capacity)
        self.spare = ctx.buffer(reserve=ITEM_BYTES * capacity)
        self.boxes = ctx.buffer(reserve=WORD_BYTES * max(count, 1))
        self.table = ctx.buffer(reserve=WORD_BYTES * MAX_BINS * MAX_GROUPS)
        self.totals = ctx.buffer(reserve=WORD_BYTES * MAX_BINS)

    def begin(self) -> None:
        """Start a frame. Its first items and boxes are written to 2 and 5."""
        self.frame.bind_to_storage_buffer(0)
        self.items.bind_to_storage_buffer(2)
        self.table.bind_to_storage_buffer(3)
        self.boxes.bind_to_storage_buffer(5)

    def by_digit(self, digit: int, digits: int) -> None:
        """One round of the depth sort. The last turns each key into a box."""
        following = COLUMNS if digit == digits - 1 else digit + 1
        self._deal(digit, following, MAX_BINS, self.count)

    def by_tile(self, columns: int, rows: int) -> None:
        """Two rounds, that copy each splat to each tile of its box."""
        few = max(columns, rows) <= MAX_TILES // 2
        bins = MAX_TILES // 2 if few else MAX_TILES
        self._deal(COLUMNS, ROWS, bins, self.count)
        self._deal(ROWS, DONE, bins, self.count * columns)

    def warm_up(self, flush: Callable[[], None]) -> None:
        """Keep the GPU busy with idle scans, so that a long queue builds up.

        NVIDIA's driver sizes its queue by the longest that it has seen. With
        too short a one, every fourth frame stalls for 0.4 ms.
        """
        self.begin()
        self.totals.bind_to_storage_buffer(4)
        uniforms = {"groups": MAX_GROUPS}
        for _ in range(WARM_UP_FLUSHES):
            for _ in range(SCANS_A_FLUSH):
                self.kernels.run("tiles/scan.comp", PLAIN, uniforms, MAX_BINS)
            flush()

    def _deal(self, number: int, following: int, bins: int, most: int) -> None:
        """One round, over at most `most` items."""
        share = DIGIT_ITEMS_A_GROUP if number < COLUMNS else THREADS
        groups = min(most // share + 1, MAX_GROUPS)
        self.items.bind_to_storage_buffer(1)
        self.spare.bind_to_storage_buffer(2)
        self.totals.bind_to_storage_buffer(4)
        defines = variant(number, following, bins)
        self.kernels.run("tiles/count.comp", defines, {}, groups)
        self.kernels.run("tiles/scan.comp", PLAIN, {"groups": groups}, bins)
        self.kernels.run("tiles/scatter.comp", defines, {}, groups)
        self.items, self.spare = self.spare, self.items

    def release(self) -> None:
        lists = self.items, self.spare, self.boxes
        for buffer in (self.frame, *lists, self.table, self.totals):
            buffer.release()
