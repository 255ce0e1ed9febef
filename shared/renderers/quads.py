"""The quad renderer: sort on the CPU, project and blend on OpenGL 3.3."""

import moderngl

from shared.camera import Camera
from shared.gl.gpu import Gpu
from shared.renderers.quad_passes import QuadPasses
from shared.renderers.renderer import Renderer
from shared.renderers.settings import AS_TRAINED, Settings, view_uniforms
from shared.renderers.sorter import Sorter
from shared.splats import Splats


class QuadRenderer(Renderer):
    name = "quads"

    def __init__(self, gpu: Gpu, splats: Splats) -> None:
        super().__init__(gpu, splats)
        self.passes = QuadPasses(gpu, splats)
        self.sorter = Sorter(splats.centers)

    def draw(
        self,
        camera: Camera,
        framebuffer: moderngl.Framebuffer,
        settings: Settings = AS_TRAINED,
        *,
        wait: bool = True,
        project: str = "quads/project.frag",
        paint: str = "quads/draw.frag",
    ) -> bool:
        """As `Renderer.draw`. Either pass may be given another shader."""
        uniforms = view_uniforms(self.splats, camera, settings)
        self.passes.project(project, uniforms)
        self.passes.flush()
        order, exact = self.sorter.order(camera, wait)
        self.passes.set_order(order)
        self.passes.draw(framebuffer, paint)
        return exact

    def release(self) -> None:
        super().release()
        self.passes.release()
