#version 330 core
// Reads back what the splats are sorted by.
#include "lib/to_clip.glsl"

uniform mat4 view_projection;

in vec3 center;

out float depth;

void main() {
    depth = to_clip(center, view_projection).w;  // w is the view depth
}
