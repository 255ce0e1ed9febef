"""What every renderer can do."""

from abc import ABC, abstractmethod

import moderngl

from shared.arrays import BLACK, Bytes, Color
from shared.camera import Camera
from shared.gl.gpu import Gpu
from shared.gl.slot import Slot
from shared.gl.target import Target
from shared.renderers.settings import AS_TRAINED, Settings
from shared.splats import Splats


class Renderer(ABC):
    """Holds one set of splats on the GPU, and draws them for any camera."""

    name: str

    def __init__(self, gpu: Gpu, splats: Splats) -> None:
        self.gpu = gpu
        self.splats = splats
        self.target: Slot[Target] = Slot()

    @staticmethod
    def obstacle(ctx: moderngl.Context) -> str | None:
        """Why this renderer cannot run in `ctx`, if it cannot."""
        return None

    @abstractmethod
    def draw(
        self,
        camera: Camera,
        framebuffer: moderngl.Framebuffer,
        settings: Settings = AS_TRAINED,
        *,
        wait: bool = True,
    ) -> bool:
        """Lay the splats over `framebuffer`, behind its depth if it has any.

        With `wait=False` a large scene may be drawn in an earlier camera's
        order. The result is then False: draw again until it is True.
        """

    def render(
        self,
        camera: Camera,
        settings: Settings = AS_TRAINED,
        background: Color = BLACK,
    ) -> Target:
        """A picture that stays on the GPU, good until the next call."""
        target = self.target.get(Target, self.gpu.ctx, camera.size)
        target.framebuffer.clear(*background, 0.0)
        self.draw(camera, target.framebuffer, settings)
        return target

    def picture(
        self,
        camera: Camera,
        settings: Settings = AS_TRAINED,
        background: Color = BLACK,
    ) -> Bytes:
        """The picture as an array (height, width, 3), top row first."""
        return self.render(camera, settings, background).read()

    def release(self) -> None:
        """Free what this renderer holds on the GPU."""
        self.target.release()
