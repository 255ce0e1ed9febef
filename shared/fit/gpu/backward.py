"""The way back: from the pixels' gradient to that of the stored numbers."""

from typing import Any

import moderngl

from shared.fit.gpu.model import Model
from shared.gl.compute import clear, groups_for, recorded, run, unsigned
from shared.gl.gpu import Gpu
from shared.gl.memory import WORD_BYTES, Buffers
from shared.renderers.gpu_splats import THREADS, GpuSplats
from shared.renderers.tiles.blend import Blended

SUM_COUNT = 12  # see shaders/fit/sums.glsl
GRADIENT_FLOATS = 32  # see shaders/fit/gradient.glsl
GRADIENT_DEFINES = unsigned(GRADIENT_FLOATS=GRADIENT_FLOATS)
AT_ONCE = 4  # splats in a round of shaders/fit/blend_backward.comp


class Backward:
    def __init__(self, gpu: Gpu, room: int, size_power: float) -> None:
        """For up to `room` splats. See `Recipe` for `size_power`."""
        self.gpu, self.buffers, self.room = gpu, Buffers(gpu), room
        row_bytes = WORD_BYTES * room
        self.sums = self.buffers.get("sums", SUM_COUNT * row_bytes)
        self.gradients = self.buffers.get("out", GRADIENT_FLOATS * row_bytes)
        self.zeroed = False  # `project` leaves the sums so, for `blend`
        self.size_power = size_power
        self.view: dict[str, Any] = {}

    def blend(
        self, blended: Blended, pixel_gradients: moderngl.Buffer
    ) -> moderngl.Buffer:
        """Each splat's sums over its pixels."""
        if not self.zeroed:
            clear(self.gpu, self.sums, SUM_COUNT * self.room)
        self.zeroed = False
        self._blend(blended, pixel_gradients)
        return self.sums

    def project(
        self,
        model: Model,
        view: dict[str, Any],
        blended: Blended,
        sums: moderngl.Buffer,
    ) -> moderngl.Buffer:
        """Each splat's gradient. It also adds to the model's records."""
        self.view.update(view)
        shapes, paints = blended.projected[:2]
        self._project(model.splats, model.records, shapes, paints, sums)
        self.zeroed = sums is self.sums
        return self.gradients

    def release(self) -> None:
        self.buffers.release()

    @recorded
    def _blend(
        self, blended: Blended, pixel_gradients: moderngl.Buffer
    ) -> None:
        run(
            self.gpu,
            "fit/blend_backward.comp",
            blended.defines + unsigned(AT_ONCE=AT_ONCE, SUM_COUNT=SUM_COUNT),
            blended.groups,
            pixel_gradients=pixel_gradients,
            sums=self.sums,
            **blended.inputs,
        )

    @recorded
    def _project(self, splats: GpuSplats, *buffers: moderngl.Buffer) -> None:
        records, shapes, paints, sums = buffers
        run(
            self.gpu,
            "fit/project_backward.comp",
            (
                *splats.defines,
                *GRADIENT_DEFINES,
                *unsigned(THREADS=THREADS),
                ("USED_HARMONICS", 0),
            ),
            groups_for(len(splats), THREADS),
            varying=self.view,
            stored=splats.batches[0].buffers["stored"],
            splat_count=len(splats),
            size_power=self.size_power,
            records=records,
            shapes=shapes,
            paints=paints,
            sums=sums,
            gradients=self.gradients,
        )
