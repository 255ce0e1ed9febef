"""OpenGL's switches: setting them for a pass, and putting them back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import moderngl

from shared.gl.program import set_uniforms


@contextmanager
def drawing_into(
    framebuffer: moderngl.Framebuffer, flags: int = moderngl.NOTHING
) -> Iterator[None]:
    """Use a framebuffer with only `flags` on, then restore the caller's."""
    scope = framebuffer.ctx.scope(framebuffer, flags)
    try:
        with scope:
            yield
    finally:
        scope.release()


def use_textures(
    program: moderngl.Program, textures: Mapping[str, moderngl.Texture]
) -> None:
    """Hand textures to the samplers of the same names."""
    for unit, (name, texture) in enumerate(textures.items()):
        texture.use(unit)
        set_uniforms(program, {name: unit})


def fill_viewport(program: moderngl.Program) -> None:
    """Run a program made with app/copy.vert on every pixel."""
    quad = program.ctx.vertex_array(program, [])
    quad.render(moderngl.TRIANGLE_STRIP, vertices=4)
    quad.release()
