#version 330 core
// The conic turns a pixel's offset into a distance in sigmas.
#include "lib/gaussian.glsl"
#include "lib/mahalanobis_sq.glsl"
#include "lib/premultiply.glsl"

in vec2 offset_px;
flat in mat2 splat_conic;
flat in vec3 splat_color;
flat in float splat_opacity;

out vec4 layer;

// region m04_frag
void main() {
    float distance_sq = mahalanobis_sq(offset_px, splat_conic);
    float alpha = splat_opacity * gaussian(distance_sq);
    layer = premultiply(splat_color, alpha);
}
// endregion m04_frag
