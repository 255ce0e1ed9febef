#version 330 core
// As m06, but a pixel that gets nothing is spared the blending.
#include "lib/splat_alpha.glsl"
#include "lib/premultiply.glsl"
#include "quads/planes.glsl"

void main() {
    float alpha = splat_alpha(splat_opacity, dot(offset_sigma, offset_sigma));
    if (alpha == 0.0) discard;
    emit(premultiply(splat_color, alpha));
}
