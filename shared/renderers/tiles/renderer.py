"""The tile renderer: packed splats, drawn by the pipeline."""

import moderngl

from shared.arrays import BLACK, Color
from shared.camera import Camera
from shared.gl.context import COMPUTE
from shared.gl.gpu import Gpu
from shared.gl.memory import VECTOR_BYTES, storage_block_bytes
from shared.gl.slot import Slot
from shared.gl.state import drawing_into
from shared.gl.target import Target
from shared.renderers.gpu_splats import GpuSplats, packed
from shared.renderers.renderer import Renderer
from shared.renderers.settings import Settings
from shared.renderers.tiles.blend import MeshDepth, Purpose
from shared.renderers.tiles.pipeline import Pipeline
from shared.splats import Splats
from shared.system.errors import WorkshopError


class TileRenderer(Renderer):
    name = "tiles"
    uploaded: GpuSplats
    capacity: int | None = None  # the sort's, if not the usual one

    @staticmethod
    def obstacle(ctx: moderngl.Context, count: int = 0) -> str | None:
        if ctx.version_code < COMPUTE:
            return (
                "the tile renderer needs the compute shaders of OpenGL 4.3, "
                f"and this driver has {ctx.version_code / 100:.1f}. macOS "
                "stops at 4.1. The quad renderer draws the same pictures."
            )
        if count > (most := storage_block_bytes(ctx) // VECTOR_BYTES):
            return (
                f"this driver's buffers hold {most:,} splats for the tile "
                "renderer: use the quad renderer"
            )
        return None

    def __init__(self, gpu: Gpu, splats: Splats) -> None:
        super().__init__(gpu, splats)
        self.target: Slot[Target] = Slot()
        with self.working():
            self.pipeline = Pipeline(gpu)

    def _upload(self, splats: Splats) -> GpuSplats:
        if obstacle := self.obstacle(self.gpu.ctx, len(splats)):
            raise WorkshopError(obstacle)
        return packed(self.gpu, splats)

    def _frame(
        self,
        camera: Camera,
        settings: Settings,
        background: Color = BLACK,
        purpose: Purpose = "color",
        behind: MeshDepth | None = None,
    ) -> Target:
        pipeline = self.pipeline
        projected = pipeline.project(self.uploaded, camera, settings)
        lists = pipeline.bin(projected, self.capacity)
        target = self.target.get(Target, self.gpu.ctx, camera.size)
        pipeline.blend(projected, lists, target, background, purpose, behind)
        return target

    def _render(
        self, camera: Camera, settings: Settings, background: Color
    ) -> Target:
        red, green, blue = map(float, background)
        return self._frame(camera, settings, (red, green, blue))

    def _render_depth(self, camera: Camera, settings: Settings) -> Target:
        return self._frame(camera, settings, purpose="depth")

    def _draw(
        self,
        camera: Camera,
        framebuffer: moderngl.Framebuffer,
        settings: Settings,
        wait: bool,
    ) -> bool:
        behind = None
        x, y, width, height = framebuffer.viewport
        across, up = x + width, y + height
        if depth := self.mesh_depth.of(framebuffer, (across, up)):
            scale = (
                width / camera.size[0] / across,
                height / camera.size[1] / up,
            )
            a, b = camera.projection[2, 2:].tolist()  # z is b - a * depth
            terms = (1 - a) / 2, b / 2
            behind = MeshDepth(depth, (*scale, x / across, y / up), terms)
        target = self._frame(camera, settings, behind=behind)
        with drawing_into(framebuffer):
            self.gpu.draw_picture(target.texture)
        return True

    def _release(self) -> None:
        self.target.release()
        self.pipeline.release()
