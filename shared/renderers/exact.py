"""A few splats drawn exactly, a ray to a pixel. Too slow for many."""

from shared.camera import Camera
from shared.gl.gpu import Gpu
from shared.sorting import back_to_front, view_depth
from shared.splats import Splats


def draw_exact(gpu: Gpu, splats: Splats, camera: Camera) -> None:
    """Blend them into the framebuffer in use."""
    depth = view_depth(splats.centers, camera.view)
    order = back_to_front(depth)
    splats = splats[order[depth[order] >= camera.near]]
    gpu.draw_quads(
        "m09.vert",
        "m09.frag",
        uniforms={
            "camera_position": camera.position,
            "camera_rotation": camera.rotation,
            "half_view": camera.viewport / 2 / camera.focal_px,
        },
        instances={
            "center": splats.centers,
            "scale": splats.scales,
            "rotation": splats.rotations,
            "color": splats.colors,
            "opacity": splats.opacities,
        },
    )
