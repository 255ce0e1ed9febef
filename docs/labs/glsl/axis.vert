#version 330 core
// Reads back where an axis ends: by the derivative, and exactly.
#include "lib/to_clip.glsl"
#include "lib/clip_to_px.glsl"
#include "lib/project_axis.glsl"

uniform mat4 view_projection;
uniform vec2 viewport;
uniform vec3 center;

in vec3 axis;

out vec4 center_clip;
out vec4 delta;
out vec2 center_px;
out vec2 axis_px;
out vec2 exact_px;
out float error_px;

void main() {
    center_clip = to_clip(center, view_projection);
    vec4 end_clip = to_clip(center + axis, view_projection);
    delta = end_clip - center_clip;
    center_px = clip_to_px(center_clip, viewport);
    axis_px = project_axis(center_clip, axis, view_projection, viewport);
    exact_px = clip_to_px(end_clip, viewport) - center_px;
    error_px = distance(axis_px, exact_px);
}
