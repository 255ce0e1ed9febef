#version 330 core
// A line with round ends and a soft edge. With no length, it is a dot.
#include "lib/premultiply.glsl"

in vec2 segment_px;
flat in vec2 segment_size_px;
flat in vec4 segment_color;

out vec4 layer;

void main() {
    float past_end_px = max(abs(segment_px.x) - segment_size_px.x, 0.0);
    float distance_px = length(vec2(past_end_px, segment_px.y));
    float cover = clamp(segment_size_px.y + 0.5 - distance_px, 0.0, 1.0);
    layer = premultiply(segment_color.rgb, segment_color.a * cover);
}
