#version 330 core
// One splat's colour from every direction.
#include "glsl/one_splat.glsl"

in vec2 place;

out vec4 layer;

void main() {
    layer = vec4(color_along(from_map(place), stored_harmonics), 1.0);
}
