"""The depth buffer that a caller's meshes have left, to hide splats behind."""

import moderngl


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
