#version 330 core
// An upright rectangle of one colour.
#include "lib/quad_corner.glsl"

uniform vec2 viewport;

in vec4 box_px;  // left, bottom, width and height
in vec4 color;

flat out vec4 box_color;

void main() {
    vec2 share = (quad_corner(gl_VertexID) + 1.0) / 2.0;
    vec2 corner_px = box_px.xy + share * box_px.zw;
    gl_Position = vec4(corner_px / viewport * 2.0 - 1.0, 0.0, 1.0);
    box_color = color;
}
