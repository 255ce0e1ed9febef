#version 330 core
// Runs once for each pixel of a quad, and says how much colour it gets.
#include "lib/gaussian.glsl"
#include "lib/premultiply.glsl"

// region m01_frag
in vec2 offset_sigma;
flat in vec3 splat_color;
flat in float splat_opacity;

out vec4 layer;

void main() {
    float distance_sq = dot(offset_sigma, offset_sigma);
    float alpha = splat_opacity * gaussian(distance_sq);
    layer = premultiply(splat_color, alpha);
}
// endregion m01_frag
