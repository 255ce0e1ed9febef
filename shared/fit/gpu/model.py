"""The splats under training, on the GPU, with what Adam remembers of them."""

from dataclasses import replace
from typing import NamedTuple

import moderngl
import numpy as np

from shared.arrays import Floats
from shared.fit.parameters import COLUMNS, to_splats
from shared.gl.compute import clear, unsigned
from shared.gl.gpu import Gpu
from shared.gl.memory import WORD_BYTES, Buffers, storage_block_bytes
from shared.renderers import gpu_splats
from shared.renderers.gpu_splats import ROW_BYTES, ROW_DEFINES, ROW_VECTORS
from shared.splats import HARMONIC_COUNTS, Splats

# A workgroup that works on whole rows takes ROWS of them, ROWS_EACH times.
ROW_THREADS, ROWS, ROWS_EACH = 16, 16, 4
BY_ROW = ROW_DEFINES + unsigned(
    ROW_THREADS=ROW_THREADS, ROWS=ROWS, ROWS_EACH=ROWS_EACH
)
BY_SPLAT = ROW_DEFINES + unsigned(THREADS=gpu_splats.THREADS)
TABLES = ("stored", "means", "squares")


class State(NamedTuple):
    """All that a fit needs in order to go on."""

    step: int
    first_count: int
    stored: Floats  # (N, 60): m11's columns, the harmonics, and one unused
    means: Floats  # the same shape: Adam's two averages
    squares: Floats
    records: Floats  # (N, 2): summed scores this round, and their count


def first_state(table: Floats) -> State:
    """From a table (N, 14), with no harmonics yet."""
    stored = np.zeros((len(table), 4 * ROW_VECTORS), np.float32)
    stored[:, :COLUMNS] = table
    zeros, records = np.zeros_like(stored), np.zeros_like(stored[:, :2])
    return State(0, len(table), stored, zeros, zeros, records)


def rows_to_splats(stored: Floats) -> Splats:
    harmonics = stored[:, COLUMNS:][:, : 3 * HARMONIC_COUNTS[-1]]
    return replace(
        to_splats(stored), harmonics=harmonics.reshape(len(stored), -1, 3)
    )


def most_splats(ctx: moderngl.Context) -> int:
    """What one storage buffer and one dispatch can take."""
    groups = ctx.info["GL_MAX_COMPUTE_WORK_GROUP_COUNT"][0]
    return min(
        storage_block_bytes(ctx) // ROW_BYTES, groups * ROWS * ROWS_EACH
    )


class Model:
    def __init__(self, gpu: Gpu, state: State, room: int) -> None:
        """With `room` for so many splats, so that memory runs out now."""
        self.gpu, self.buffers = gpu, Buffers(gpu)
        self.step, self.first_count = state.step, state.first_count
        self.room = max(room, len(state.stored))
        self.tables = {
            name: self.buffers.get(name, ROW_BYTES * self.room)
            for name in (*TABLES, "spare")
        }
        self.records = self.buffers.get("records", 2 * WORD_BYTES * self.room)
        clear(gpu, self.records, 2 * self.room)
        gpu.ctx.memory_barrier()
        self.records.write(np.ascontiguousarray(state.records, "f4"))
        for name in TABLES:
            table = np.ascontiguousarray(getattr(state, name), "f4")
            self.tables[name].write(table)
        self.resize(len(state.stored))

    def __len__(self) -> int:
        return len(self.splats)

    def resize(self, count: int) -> None:
        """Call it when `tables` hold other rows."""
        self.splats = gpu_splats.writable(self.tables["stored"], count, 3)

    def read(self, buffer: moderngl.Buffer, *shape: int) -> Floats:
        """An entry (N, ...) for each splat."""
        array = np.empty((len(self), *shape), np.float32)
        self.gpu.ctx.memory_barrier()
        buffer.read_into(array, array.nbytes)
        return array

    def to_splats(self) -> Splats:
        return rows_to_splats(
            self.read(self.tables["stored"], 4 * ROW_VECTORS)
        )

    def state(self) -> State:
        tables = (self.read(self.tables[n], 4 * ROW_VECTORS) for n in TABLES)
        stored, means, squares = tables
        records = self.read(self.records, 2)
        return State(
            self.step, self.first_count, stored, means, squares, records
        )

    def release(self) -> None:
        self.buffers.release()
