#version 330 core
// Each pixel asks how near its own ray passes to the 3D Gaussian.
#include "lib/ray_distance_sq.glsl"
#include "lib/splat_alpha.glsl"
#include "lib/premultiply.glsl"

in vec3 ray;
flat in vec3 offset;
flat in mat3 axes;
flat in vec3 splat_color;
flat in float splat_opacity;

out vec4 layer;

// region m09_frag
void main() {
    float distance_sq = ray_distance_sq(offset, ray, axes);
    layer = premultiply(splat_color, splat_alpha(splat_opacity, distance_sq));
}
// endregion m09_frag
