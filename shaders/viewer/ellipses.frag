#version 330 core
// Each splat as a solid ellipse with a dark rim, to show its shape.
#include "lib/premultiply.glsl"
#include "quads/planes.glsl"

const float RIM_SIGMAS = 1.5;
const float RIM_SHADE = 0.45;

void main() {
    float distance_sigma = length(offset_sigma);
    float inside_px = (RIM_SIGMAS - distance_sigma) / fwidth(distance_sigma);
    if (distance_sigma > RIM_SIGMAS) discard;
    float shade = mix(RIM_SHADE, 1.0, clamp(inside_px - 0.5, 0.0, 1.0));
    emit(premultiply(shade * splat_color, sqrt(splat_opacity)));
}
