"""Splats among ordinary meshes: `python -m examples.meshes [FILE]`.

Draw the meshes first, with depth. The splats are then hidden where a mesh is
nearer, and blended over it where it is farther.
"""

import sys

import moderngl
import numpy as np
from PIL import Image

from shared import api
from shared.scenes.samples import read_island

SIZE = (800, 500)
VERTEX = """
#version 330 core
uniform mat4 view_projection;
in vec3 position;
out vec3 world;
void main() {
    world = position;
    gl_Position = view_projection * vec4(position, 1.0);
}
"""
FRAGMENT = """
#version 330 core
in vec3 world;
out vec4 color;
void main() {
    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
    color = vec4(0.45 + 0.4 * abs(normal), 1.0);
}
"""
# The corners of a cube, as one triangle strip. A corner's bits are x, y, z.
STRIP = np.array([3, 2, 7, 6, 4, 2, 0, 3, 1, 7, 5, 4, 1, 0])
CUBE = (STRIP[:, None] >> np.arange(3) & 1) - 0.5
# A post and a beam through the middle, in units of the camera's distance.
BOXES = np.array([(0.04, 0.4, 0.04), (0.6, 0.025, 0.025)])


def draw_meshes(
    ctx: moderngl.Context, camera: api.Camera, orbit: api.Orbit
) -> None:
    program = ctx.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT)
    # The same matrix as the splats', so that their depths can be compared.
    matrix = camera.view_projection.T.astype("f4")
    program["view_projection"].write(matrix.tobytes())  # type: ignore[union-attr]
    ctx.enable(moderngl.DEPTH_TEST)
    for box in BOXES:
        corners = orbit.target + orbit.distance * box * CUBE
        mesh = ctx.vertex_array(
            program, ctx.buffer(corners.astype("f4")), "position"
        )
        mesh.render(moderngl.TRIANGLE_STRIP)


def main() -> None:
    # region among_meshes
    ctx = api.create_context()  # or your own window's
    capture = api.load(sys.argv[1]) if sys.argv[1:] else read_island()
    renderer = api.create_renderer(capture.splats, ctx)
    orbit = api.opening_orbit(capture.splats, capture.up, SIZE)
    camera = orbit.camera(SIZE)

    framebuffer = ctx.framebuffer(
        ctx.texture(SIZE, 4), ctx.depth_texture(SIZE)
    )
    framebuffer.use()
    framebuffer.clear(0.08, 0.09, 0.12)
    draw_meshes(ctx, camera, orbit)
    renderer.draw(camera, framebuffer)
    # endregion among_meshes

    picture = Image.frombytes("RGB", SIZE, framebuffer.read())
    picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).save("meshes.png")
    print("Wrote meshes.png")


if __name__ == "__main__":
    main()
