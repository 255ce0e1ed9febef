"""Everything on the GPU that a fit uses, made once."""

from shared.arrays import BLACK, Color
from shared.camera import Camera
from shared.fit.dataset import Dataset
from shared.fit.gpu.adam import Adam
from shared.fit.gpu.backward import Backward
from shared.fit.gpu.first_guess import first_guess
from shared.fit.gpu.loss import Loss
from shared.fit.gpu.model import Model, State, first_state, most_splats
from shared.fit.gpu.photographs import Photographs
from shared.fit.gpu.recipe import Recipe
from shared.gl.gpu import Gpu
from shared.gl.target import Target
from shared.renderers.settings import AS_TRAINED
from shared.renderers.tiles.blend import Blended, Purpose
from shared.renderers.tiles.pipeline import Pipeline
from shared.renderers.tiles.tiling import Tiling

TILING = Tiling(split_share=256)


class Trainer:
    def __init__(
        self,
        gpu: Gpu,
        dataset: Dataset,
        recipe: Recipe,
        state: State | None = None,
    ) -> None:
        """From the dataset's points, or from where an earlier fit stopped."""
        self.dataset, self.recipe = dataset, recipe
        self.budget = min(recipe.budget(dataset), most_splats(gpu.ctx))
        state = state or first_state(first_guess(dataset, recipe))
        self.model = Model(gpu, state, self.budget)
        self.pipeline = Pipeline(gpu, TILING)
        self.photographs = Photographs(gpu.ctx)
        self.loss = Loss(gpu, recipe.ssim_share)
        self.backward = Backward(gpu, self.model.room, recipe.size_power)
        self.adam = Adam(self.model, recipe.keep)
        widths, heights = zip(
            *(p.camera.size for p in dataset.photos), strict=True
        )
        self.target = Target(gpu.ctx, (max(widths), max(heights)))

    def forward(self, camera: Camera) -> Blended:
        """Draw the splats on black, keeping what the way back needs."""
        return self.draw(camera, self.target, BLACK, "training")

    def draw(
        self,
        camera: Camera,
        target: Target,
        background: Color,
        purpose: Purpose = "color",
    ) -> Blended:
        pipeline = self.pipeline
        projected = pipeline.project(self.model.splats, camera, AS_TRAINED)
        lists = pipeline.bin(projected)
        return pipeline.blend(projected, lists, target, background, purpose)

    def release(self) -> None:
        for part in (
            self.model,
            self.pipeline,
            self.photographs,
            self.loss,
            self.backward,
            self.target,
        ):
            part.release()
