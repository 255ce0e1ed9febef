#version 330 core
// As m01, with the trainers' cap and cut on alpha.
#include "lib/splat_alpha.glsl"
#include "lib/premultiply.glsl"

in vec2 offset_sigma;
flat in vec3 splat_color;
flat in float splat_opacity;

out vec4 layer;

// region m06_frag
void main() {
    float distance_sq = dot(offset_sigma, offset_sigma);
    float alpha = splat_alpha(splat_opacity, distance_sq);
    layer = premultiply(splat_color, alpha);
}
// endregion m06_frag
