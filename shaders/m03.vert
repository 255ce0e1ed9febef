#version 330 core
// Draws one axis of a splat as a line, where the derivative puts it.
#include "lib/to_clip.glsl"
#include "lib/clip_to_px.glsl"
#include "lib/project_axis.glsl"
#include "app/segment.glsl"

uniform mat4 view_projection;
uniform vec2 viewport;
uniform float width_px;

in vec3 center;
in vec3 axis;
in vec3 color;

// region m03_vert
void main() {
    vec4 center_clip = to_clip(center, view_projection);
    vec2 center_px = clip_to_px(center_clip, viewport);
    vec2 axis_px = project_axis(center_clip, axis, view_projection, viewport);
    emit_segment(
        center_px - axis_px, center_px + axis_px,
        width_px, vec4(color, 1.0), viewport
    );
}
// endregion m03_vert
