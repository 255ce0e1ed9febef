"""The two training loops behind the same few calls, for a session to run."""

import math
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from shared.arrays import Bytes, Color, Floats
from shared.camera import Camera
from shared.fit.cpu.adam import Adam
from shared.fit.cpu.picture import retake
from shared.fit.dataset import Dataset
from shared.fit.gpu.model import State
from shared.fit.gpu.recipe import Recipe
from shared.fit.gpu.trainer import Trainer
from shared.fit.parameters import to_splats
from shared.fit.plan import Plan
from shared.gl.current import current
from shared.gl.gpu import Gpu
from shared.gl.slot import Slot
from shared.gl.target import Target
from shared.splats import Splats

# Linux's allocator gives each step's arrays back to the system, and then pays
# to get them again. Once it has seen a block of this size freed, it keeps
# them. It takes no notice of a block of 32 MiB or more.
KEPT_BYTES = 31 << 20


class Step(NamedTuple):
    """Where m11's loop stands after a step."""

    # (N, 14). A table is never changed once it is handed out, so an
    # interrupted step cannot spoil it.
    stored: Floats
    loss: float
    adam: Adam
    pulls: Floats  # (N,)


Training = Iterator[Step]
CpuLoop = Callable[[Dataset, Plan, Step | None], Training]
GpuLoop = Callable[[Trainer], Iterator[int]]
Saved = dict[str, Any]  # arrays and numbers: all that a fit needs to go on


class CpuFit:
    """m11's loop, in NumPy."""

    def __init__(
        self,
        loop: CpuLoop,
        dataset: Dataset,
        plan: Plan,
        saved: Saved | None = None,
    ) -> None:
        self.dataset, self.steps = dataset, plan.steps
        np.empty(KEPT_BYTES, np.uint8)
        if saved:
            adam = Adam(saved["stored"])
            vars(adam).update({name: saved[name] for name in vars(adam)})
            self.last = Step(saved["stored"], math.nan, adam, saved["pulls"])
        self.training = loop(dataset, plan, self.last if saved else None)

    def __len__(self) -> int:
        return len(self.last.stored)

    def advance(self, _seconds: float) -> list[float]:
        """Take one step, and return its loss."""
        self.last = next(self.training)
        return [float(self.last.loss)]

    def splats(self) -> Splats:
        return to_splats(self.last.stored)

    def picture(self, camera: Camera, background: Color) -> Bytes:
        return retake(self.last.stored, camera, background)

    def saved(self) -> Saved:
        stored, _, adam, pulls = self.last
        return {"stored": stored, "pulls": pulls, **vars(adam)}

    def release(self) -> None:
        """NumPy frees its own memory."""


class GpuFit:
    """m12's loop. It has its own context, and so outlives any window."""

    def __init__(
        self,
        loop: GpuLoop,
        gpu: Gpu,
        dataset: Dataset,
        recipe: Recipe,
        saved: Saved | None = None,
    ) -> None:
        self.dataset, self.steps, self.ctx = dataset, recipe.steps, gpu.ctx
        state = State(**saved) if saved else None
        with current(self.ctx):
            self.trainer = Trainer(gpu, dataset, recipe, state)
            for photo in dataset.training:  # memory runs out now, if ever
                self.trainer.photographs.texture(photo)
        self.training = loop(self.trainer)
        self.target: Slot[Target] = Slot()
        self.step_s = math.inf  # how long a step has taken lately
        self.batch, self.loss = 1, math.nan

    def __len__(self) -> int:
        return len(self.trainer.model)

    def advance(self, seconds: float) -> list[float]:
        """Take about this long, and return a loss for each step.

        Python only queues the steps. Waiting after each would leave a fast
        GPU idle, and never waiting would put a slow one minutes behind. So
        it waits once, for the last loss, and draws a line to that.
        """
        fitting = int(seconds / self.step_s)
        self.batch = max(min(fitting, 4 * self.batch), 1)
        start = time.perf_counter()
        with current(self.ctx):
            count = len(list(islice(self.training, self.batch)))
            loss = self.trainer.loss.mean()
        self.step_s = (time.perf_counter() - start) / count
        before = loss if math.isnan(self.loss) else self.loss
        self.loss = loss
        return np.linspace(before, loss, count + 1)[1:].tolist()

    def splats(self) -> Splats:
        with current(self.ctx):
            return self.trainer.model.to_splats()

    def picture(self, camera: Camera, background: Color) -> Bytes:
        with current(self.ctx):
            target = self.target.get(Target, self.ctx, camera.size)
            self.trainer.draw(camera, target, background)
            return target.read()

    def saved(self) -> Saved:
        with current(self.ctx):
            return self.trainer.model.state()._asdict()

    def release(self) -> None:
        with current(self.ctx):
            self.target.release()
            self.trainer.release()


Fit = CpuFit | GpuFit
