#version 330 core
// Reads back a point in each space on its way to the screen.
#include "lib/to_clip.glsl"
#include "lib/clip_to_px.glsl"

uniform mat4 view;
uniform mat4 view_projection;
uniform vec2 viewport;

in vec3 center;

out vec3 in_view;
out vec4 clip;
out vec3 ndc;
out vec2 px;

void main() {
    in_view = to_clip(center, view).xyz;  // the same step, less the lens
    clip = to_clip(center, view_projection);
    ndc = clip.xyz / clip.w;
    px = clip_to_px(clip, viewport);
}
