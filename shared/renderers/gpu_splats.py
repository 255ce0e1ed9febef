"""Splats in storage buffers, where shaders/tiles/splats.glsl finds them.

They come in two forms, which a shader reads through the same functions:
packed tightly for viewing, or as rows of floats that a trainer can change.
"""

from dataclasses import dataclass, field

import moderngl
import numpy as np

from shared.arrays import Floats
from shared.covariance import BLUR_VARIANCE
from shared.fit import parameters
from shared.gl import upload
from shared.gl.compute import flags, groups_for, run, unsigned
from shared.gl.gpu import Gpu
from shared.gl.memory import (
    VECTOR_BYTES,
    WORD_BYTES,
    allocating,
    storage_block_bytes,
)
from shared.gl.source import Defines
from shared.motion import PATH_TERMS, Motion
from shared.splats import ARRAYS, HARMONIC_COUNTS, Splats

THREADS = 256  # in a workgroup that has a thread for each splat
ROTATION_BYTES = 8
MAX_HALF = 65504  # the largest 16-bit float
UPLOAD_COUNT = 1 << 17  # at a time, so that no second copy of a scene exists
# A row of the writable form: m11's columns, the harmonics, and one to spare.
ROW_VECTORS = -(-(parameters.COLUMNS + 3 * HARMONIC_COUNTS[-1]) // 4)
ROW_BYTES = ROW_VECTORS * VECTOR_BYTES
ROW_DEFINES = (
    *unsigned(ROW_VECTORS=ROW_VECTORS),
    ("CENTER", parameters.CENTER[1].start),
    ("LOG_SCALE", parameters.LOG_SCALE[1].start),
    ("QUATERNION", parameters.QUATERNION[1].start),
    ("LOGIT", parameters.LOGIT[1]),
    ("F_DC", parameters.F_DC[1].start),
    ("HARMONICS", parameters.COLUMNS),
)


@dataclass(frozen=True)
class Batch:
    """As many splats as one storage block and one dispatch can take."""

    first: int
    count: int
    buffers: dict[str, moderngl.Buffer]


@dataclass(frozen=True, eq=False)
class GpuSplats:
    batches: list[Batch]
    defines: Defines  # which form they are in
    degree: int
    antialiased: bool = False
    blur_variance: float = BLUR_VARIANCE
    origin: Floats = field(default_factory=lambda: np.zeros(3))

    def __len__(self) -> int:
        return self.batches[-1].first + self.batches[-1].count

    def release(self) -> None:
        for batch in self.batches:
            for buffer in batch.buffers.values():
                buffer.release()


def writable(rows: moderngl.Buffer, count: int, degree: int) -> GpuSplats:
    """The first `count` rows of a buffer, as they are whenever drawn."""
    batch = Batch(0, count, {"stored": rows})
    return GpuSplats([batch], flags(PACKED=False) + ROW_DEFINES, degree)


def packed(gpu: Gpu, splats: Splats) -> GpuSplats:
    """Upload the arrays as they are, and let the GPU pack them."""
    ctx = gpu.ctx
    # Two vectors for the geometry and the base colour, one for 4 harmonics.
    vector_count = 2 + -(-splats.harmonics.shape[1] // 4)
    motion, defines = splats.motion, flags(PACKED=True)
    splat_bytes = vector_count * VECTOR_BYTES
    if motion:
        terms = PATH_TERMS if motion.curved else 1
        defines += ("FIRST_MOTION", vector_count), ("MOTION_VECTORS", terms)
        splat_bytes += terms * VECTOR_BYTES + WORD_BYTES
    most = min(
        storage_block_bytes(ctx) // VECTOR_BYTES * VECTOR_BYTES // splat_bytes,
        ctx.info["GL_MAX_COMPUTE_WORK_GROUP_COUNT"][0] * THREADS,
    )
    batches = []
    with allocating(ctx, f"{len(splats):,} splats") as keep:
        for first in range(0, max(len(splats), 1), most):
            count = min(most, len(splats) - first)
            size = splat_bytes * max(count, 1)
            sizes = {
                "vectors": size + -size % VECTOR_BYTES,
                "rotations": ROTATION_BYTES * max(count, 1),
            }
            made = {n: keep(ctx.buffer(reserve=s)) for n, s in sizes.items()}
            batches.append(Batch(first, count, made))
            _pack(gpu, splats, batches[-1], vector_count)
            if motion:
                _pack_motion(motion, batches[-1], vector_count, terms)
    return GpuSplats(
        batches,
        defines,
        splats.degree,
        splats.antialiased,
        splats.blur_variance,
        splats.origin,
    )


def _pack_motion(motion: Motion, batch: Batch, first: int, terms: int) -> None:
    """Write it from vector `first` on: see tiles/packed_motion.glsl."""
    write = batch.buffers["vectors"].write
    for start in range(0, batch.count, UPLOAD_COUNT):
        end = min(start + UPLOAD_COUNT, batch.count)
        part = motion[batch.first + start : batch.first + end]
        spins = part.spins.clip(-MAX_HALF, MAX_HALF).astype("f2")
        last_words = part.moments.view("u4"), *spins.view("u4").T
        paths = part.cubics.view("u4")
        for k in range(terms):
            place = (first + k) * batch.count + start
            vectors = np.column_stack([paths[:, k], last_words[k]])
            write(vectors, place * VECTOR_BYTES)
        place = (first + terms) * batch.count
        write(part.durations, place * VECTOR_BYTES + start * WORD_BYTES)


def _pack(gpu: Gpu, splats: Splats, batch: Batch, vector_count: int) -> None:
    if not batch.count:
        return
    arrays = [getattr(splats, name) for name in ARRAYS]
    before = np.cumsum([0, *(array[0].size for array in arrays)]).tolist()
    defines = unsigned(
        THREADS=THREADS,
        VECTOR_COUNT=vector_count,
        HARMONIC_COUNT=splats.harmonics.shape[1],
        **{f"BEFORE_{n.upper()}": before[i] for i, n in enumerate(ARRAYS)},
    )
    step = min(batch.count, UPLOAD_COUNT)
    staging = gpu.ctx.buffer(reserve=4 * before[-1] * step)
    for start in range(0, batch.count, step):
        count = min(step, batch.count - start)
        for array, floats_before in zip(arrays, before, strict=False):
            part = array[batch.first + start :][:count]
            if part.size:
                upload.write(staging, part, 4 * floats_before * count)
        run(
            gpu,
            "tiles/pack.comp",
            defines,
            groups_for(count, THREADS),
            arrays=staging,
            given_count=count,
            first_splat=start,
            splat_count=batch.count,
            **batch.buffers,
        )
    staging.release()
