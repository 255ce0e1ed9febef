#version 330 core
// Projects one splat, coloured by its depth: near is warm and far is dark.
#include "quads/splats.glsl"

uniform vec2 depth_span;

const vec3 NEAR_COLOR = vec3(1.0, 0.95, 0.6);
const vec3 MIDDLE_COLOR = vec3(0.15, 0.6, 0.6);
const vec3 FAR_COLOR = vec3(0.2, 0.05, 0.4);

void main() {
    Footprint splat = my_footprint();
    float share = (splat.center_clip.w - depth_span.x)
                / (depth_span.y - depth_span.x);
    vec3 color = mix(NEAR_COLOR, MIDDLE_COLOR, clamp(2.0 * share, 0.0, 1.0));
    store(splat, mix(color, FAR_COLOR, clamp(2.0 * share - 1.0, 0.0, 1.0)));
}
