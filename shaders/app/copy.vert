#version 330 core
// One quad over the whole viewport.
#include "lib/quad_corner.glsl"

out vec2 place;  // 0..1 across the viewport

void main() {
    vec2 corner = quad_corner(gl_VertexID);
    place = (corner + 1.0) / 2.0;
    gl_Position = vec4(corner, 0.0, 1.0);
}
