#version 330 core
// As m06, with each kind of driver spared what it is slowest at.
#include "lib/gaussian.glsl"
#ifdef SOFTWARE
#include "lib/quick_gaussian.glsl"
#define gaussian quick_gaussian
#endif
#include "lib/splat_alpha.glsl"
#include "lib/premultiply.glsl"
#include "quads/planes.glsl"

void main() {
    float alpha = splat_alpha(splat_opacity, dot(offset_sigma, offset_sigma));
#ifndef SOFTWARE
    if (alpha == 0.0) discard;  // a GPU then skips the blending
#endif
    emit(premultiply(splat_color, alpha));
}
