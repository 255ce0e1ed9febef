#version 330 core
// Counts the splats at each pixel: red at 50, yellow at 200, white at 800.
#include "lib/splat_alpha.glsl"
#include "quads/planes.glsl"

void main() {
    float alpha = splat_alpha(splat_opacity, dot(offset_sigma, offset_sigma));
    if (alpha == 0.0) discard;
    emit(vec4(1.0 / vec3(50.0, 200.0, 800.0), 0.0));  // no alpha: it adds up
}
