#version 330 core
// Reads back what m01.frag works out for one pixel of each blob.
#include "lib/quad_corner.glsl"
#include "lib/gaussian.glsl"
#include "lib/premultiply.glsl"

uniform vec2 pixel_px;

in vec2 center_px;
in float sigma_px;
in vec3 color;
in float opacity;

out float sigmas;
out float bell;
out vec4 layer;

void main() {
    vec2 offset_sigma = (pixel_px - center_px) / sigma_px;
    sigmas = length(offset_sigma);
    bell = gaussian(sigmas * sigmas);
    bool on_quad = all(lessThan(abs(offset_sigma), vec2(QUAD_SIGMAS)));
    layer = on_quad ? premultiply(color, opacity * bell) : vec4(0.0);
}
