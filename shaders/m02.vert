#version 330 core
// A billboard: a quad at a 3D point that always faces the camera.
#include "lib/quad_corner.glsl"
#include "lib/to_clip.glsl"

uniform mat4 view_projection;
uniform vec3 camera_right;
uniform vec3 camera_up;

in vec3 center;
in float sigma;
in vec3 color;
in float opacity;

out vec2 offset_sigma;
flat out vec3 splat_color;
flat out float splat_opacity;

// region m02_vert
void main() {
    offset_sigma = QUAD_SIGMAS * quad_corner(gl_VertexID);
    vec3 across = offset_sigma.x * camera_right + offset_sigma.y * camera_up;
    // The GPU does the rest: it divides by w and scales to pixels.
    gl_Position = to_clip(center + sigma * across, view_projection);
    splat_color = color;
    splat_opacity = opacity;
}
// endregion m02_vert
