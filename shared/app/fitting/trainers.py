"""Choose the trainer that suits the machine, and set it going."""

from dataclasses import dataclass

from shared.fit.built_in import island_dataset
from shared.fit.dataset import Dataset
from shared.fit.fits import CpuFit, CpuLoop, Fit, GpuFit, GpuLoop, Saved
from shared.fit.gpu.recipe import Recipe
from shared.fit.plan import Plan
from shared.formats.datasets.photographs import LONGEST_PX
from shared.gl.context import COMPUTE, is_software
from shared.gl.current import current
from shared.gl.gpu import Gpu, gpu_of
from shared.renderers.choose import fastest_kind, own_context
from shared.system.errors import WorkshopError

GPU_LONGEST_PX = 1600  # the custom of published results
ISLAND_STEPS = 5000  # its few small photographs need no more
# For software OpenGL, which is so slow that it gets only a token fit.
SOFTWARE_STEPS, SOFTWARE_POINTS, SOFTWARE_SIZE = 300, 300, (96, 72)
MOST_CPU_SPLATS = 50_000  # its steps look at too few pixels to train more
EXPECT_OF_CPU = (
    "m11's trainer runs on the CPU. Expect a few minutes, and a soft likeness "
    "of a few thousand splats, with no fine detail and no shine"
)
EXPECT_OF_SOFTWARE = (
    "there is no GPU, so the CPU runs the shaders. Expect seconds for each "
    "step on large photographs; m11's trainer gets further in that time"
)


def training_gpu(*, only_proven: bool) -> Gpu:
    """Where the GPU trainer can run; or an error that says why nowhere."""
    try:
        ctx = own_context()
    except WorkshopError as error:
        raise WorkshopError("there is no OpenGL driver") from error
    if ctx.version_code < COMPUTE:
        raise WorkshopError(
            "the GPU trainer needs OpenGL 4.3, and this driver has "
            f"{ctx.version_code / 100:.1f}"
        )
    gpu = gpu_of(ctx)
    with current(ctx):
        if only_proven and is_software(ctx):
            raise WorkshopError("there is no GPU")
        if only_proven and fastest_kind(gpu, Recipe.max_splats) != "tiles":
            raise WorkshopError("this driver fails the GPU trainer's shaders")
    return gpu


@dataclass(frozen=True)
class Choice:
    """The trainer to use: m12's loop if there is a `gpu`, and else m11's."""

    cpu_loop: CpuLoop
    gpu_loop: GpuLoop | None = None
    gpu: Gpu | None = None

    @property
    def name(self) -> str:
        return "gpu" if self.gpu else "cpu"

    @property
    def fast(self) -> bool:
        return self.gpu is not None and not is_software(self.gpu.ctx)

    @property
    def longest_px(self) -> int:
        return GPU_LONGEST_PX if self.gpu else LONGEST_PX

    @property
    def steps(self) -> int:
        if self.gpu is None:
            return Plan.steps
        return Recipe.steps if self.fast else SOFTWARE_STEPS

    def island(self) -> tuple[Dataset, int]:
        """The built-in dataset, and its steps, both to suit the machine."""
        if self.gpu and not self.fast:
            dataset = island_dataset(size=SOFTWARE_SIZE, count=SOFTWARE_POINTS)
        else:
            dataset = island_dataset()
        return dataset, min(self.steps, ISLAND_STEPS)

    def start(
        self,
        dataset: Dataset,
        steps: int,
        seed: int,
        max_splats: int | None = None,
        saved: Saved | None = None,
    ) -> Fit:
        if self.gpu and self.gpu_loop:
            most = max_splats or Recipe.max_splats
            recipe = Recipe(steps=steps, seed=seed, max_splats=most)
            return GpuFit(self.gpu_loop, self.gpu, dataset, recipe, saved)
        most = min(max_splats or Plan.splats, MOST_CPU_SPLATS)
        return CpuFit(self.cpu_loop, dataset, Plan(steps, seed, most), saved)


def choose_trainer(wish: str, cpu_loop: CpuLoop, gpu_loop: GpuLoop) -> Choice:
    """For "cpu", "gpu", "auto", or "any": the GPU's wherever it runs."""
    if wish == "cpu":
        print(f"Note: {EXPECT_OF_CPU}")
        return Choice(cpu_loop)
    try:
        gpu = training_gpu(only_proven=wish == "auto")
    except WorkshopError as error:
        if wish == "gpu":
            raise WorkshopError(f"{error}: use --trainer cpu") from error
        print(f"Note: {error}, so {EXPECT_OF_CPU}")
        return Choice(cpu_loop)
    choice = Choice(cpu_loop, gpu_loop, gpu)
    if choice.fast:
        print(f"Training on {gpu.ctx.info['GL_RENDERER']}")
    else:
        print(f"Note: {EXPECT_OF_SOFTWARE}")
    return choice
