"""The depth buffer that a caller's meshes have left, to hide splats behind."""

import moderngl
import numpy as np

from shared.arrays import Size


def depth_of(
    framebuffer: moderngl.Framebuffer,
) -> moderngl.Texture | moderngl.Renderbuffer | None:
    """A framebuffer's depth attachment. A window's own is out of reach."""
    depth = framebuffer.depth_attachment
    if depth is not None and depth.samples:
        raise ValueError(
            "splats cannot be tested against multisampled depth: resolve it "
            "with ctx.copy_framebuffer first"
        )
    return depth


class DepthCopy:
    """A caller's depth in a texture, since a shader can read nothing else."""

    def __init__(self, ctx: moderngl.Context, size: Size) -> None:
        self.ctx = ctx
        self.texture = ctx.depth_texture(size)
        self.texture.compare_func = ""
        self.texture.filter = moderngl.NEAREST, moderngl.NEAREST
        # moderngl copies depth only beside a colour.
        self.unused = [ctx.renderbuffer(size, 1) for _ in range(2)]
        self.framebuffer = ctx.framebuffer(self.unused[1], self.texture)

    def take(
        self, framebuffer: moderngl.Framebuffer, size: Size
    ) -> tuple[float, ...]:
        """Copy the depth to texture unit 0.

        Returns the scale and shift that lead there from a picture of `size`.
        """
        source = self.ctx.framebuffer(self.unused[0], depth_of(framebuffer))
        self.ctx.copy_framebuffer(self.framebuffer, source)
        source.release()
        self.texture.use(0)
        shift, extent = np.reshape(framebuffer.viewport, (2, 2))
        return (*extent / size / self.texture.size, *shift / self.texture.size)

    def release(self) -> None:
        self.framebuffer.release()
        self.texture.release()
        for color in self.unused:
            color.release()
