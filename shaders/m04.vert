#version 330 core
// Covers the ellipse that NumPy has worked out with an upright box.
#include "lib/quad_corner.glsl"

uniform vec2 viewport;

in vec2 center_px;
in vec2 box_px;  // half the box's width and height
in mat2 conic;
in vec3 color;
in float opacity;

out vec2 offset_px;
flat out mat2 splat_conic;
flat out vec3 splat_color;
flat out float splat_opacity;

// region m04_vert
void main() {
    offset_px = box_px * quad_corner(gl_VertexID);
    vec2 corner_px = center_px + offset_px;
    gl_Position = vec4(corner_px / viewport * 2.0 - 1.0, 0.0, 1.0);
    splat_conic = conic;
    splat_color = color;
    splat_opacity = opacity;
}
// endregion m04_vert
