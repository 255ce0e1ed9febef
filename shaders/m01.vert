#version 330 core
// Runs four times a blob, and puts one corner of its quad on the screen.
#include "lib/quad_corner.glsl"

// region m01_vert
uniform vec2 viewport;

in vec2 center_px;
in float sigma_px;
in vec3 color;
in float opacity;

out vec2 offset_sigma;  // interpolated from the corners to each pixel
flat out vec3 splat_color;
flat out float splat_opacity;

void main() {
    offset_sigma = QUAD_SIGMAS * quad_corner(gl_VertexID);
    vec2 corner_px = center_px + sigma_px * offset_sigma;
    gl_Position = vec4(corner_px / viewport * 2.0 - 1.0, 0.0, 1.0);
    splat_color = color;
    splat_opacity = opacity;
}
// endregion m01_vert
