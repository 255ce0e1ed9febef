"""The three passes, for whoever draws: the renderer, or the trainer.

    GpuSplats → project → Projected → bin → TileLists → blend → Blended

Each takes its inputs as arguments, binds them itself and returns its outputs.
Nothing is read back: Python knows only upper bounds, and the GPU itself takes
larger tiles when the lists would not fit.
"""

from functools import cache, partial

from shared.gl.compute import clear, flush, issue, record
from shared.gl.gpu import Gpu
from shared.gl.memory import WORD_BYTES
from shared.renderers.tiles.bin import Bin
from shared.renderers.tiles.blend import Blend
from shared.renderers.tiles.project import Project
from shared.renderers.tiles.tiling import Tiling

WARM_UP_FLUSHES, RUNS_A_FLUSH, WARM_UP_WORDS = 600, 6, 1 << 20  # about 30 ms


class Pipeline:
    def __init__(self, gpu: Gpu, tiling: Tiling | None = None) -> None:
        tiling = tiling or Tiling()
        self.project = Project(gpu, tiling)
        self.bin = Bin(gpu, tiling)
        self.blend = Blend(gpu, tiling)
        if "NVIDIA" in gpu.ctx.info["GL_VENDOR"]:
            _lengthen_queue(gpu)

    def release(self) -> None:
        for each in (self.project, self.bin, self.blend):
            each.release()


@cache
def _lengthen_queue(gpu: Gpu) -> None:
    """Keep the GPU busy with idle work, so that a long queue builds up.

    NVIDIA's driver sizes its queue by the longest that it has seen. With too
    short a one, every fourth frame stalls for 0.4 ms.
    """
    words = gpu.ctx.buffer(reserve=WORD_BYTES * WARM_UP_WORDS)
    # The GPU falls behind only if Python is the quicker, so replay the calls.
    _, calls = record(gpu, partial(clear, gpu, words, WARM_UP_WORDS))
    for _ in range(WARM_UP_FLUSHES):
        issue(gpu, *calls * RUNS_A_FLUSH)
        flush(gpu)
    words.release()
