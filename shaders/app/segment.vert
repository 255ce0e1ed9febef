#version 330 core
// A line between two pixels.
#include "app/segment.glsl"

uniform vec2 viewport;
uniform float width_px;

in vec2 start_px;
in vec2 end_px;
in vec4 color;

void main() {
    emit_segment(start_px, end_px, width_px, color, viewport);
}
