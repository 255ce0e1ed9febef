#version 330 core
#include "lib/premultiply.glsl"

flat in vec4 box_color;

out vec4 layer;

void main() {
    layer = premultiply(box_color.rgb, box_color.a);
}
