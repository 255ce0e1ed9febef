#version 330 core
// Reads back where a splat's samples land when projected exactly, and how
// far out on its ellipse that is.
#include "lib/to_clip.glsl"
#include "lib/clip_to_px.glsl"
#include "lib/splat_axes.glsl"
#include "lib/mahalanobis_sq.glsl"

uniform mat4 view_projection;
uniform vec2 viewport;
uniform vec3 center;
uniform vec3 scale;
uniform vec4 rotation;
uniform vec2 center_px;
uniform mat2 conic;

in vec3 round_sample;

out vec2 px;
out float sigmas;

void main() {
    vec3 point = center + splat_axes(rotation, scale) * round_sample;
    px = clip_to_px(to_clip(point, view_projection), viewport);
    sigmas = sqrt(mahalanobis_sq(px - center_px, conic));
}
