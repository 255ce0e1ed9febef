#version 330 core
// A line between two world points, projected exactly.
#include "lib/to_clip.glsl"
#include "lib/clip_to_px.glsl"
#include "app/segment.glsl"

uniform mat4 view_projection;
uniform vec2 viewport;
uniform float near;
uniform float width_px;

in vec3 start;
in vec3 end;
in vec4 color;

// Slide an end that is behind the near plane along its line, up to it.
vec2 end_px(vec4 here, vec4 there) {
    float share = here.w < near ? (near - here.w) / (there.w - here.w) : 0.0;
    return clip_to_px(mix(here, there, share), viewport);
}

void main() {
    vec4 a = to_clip(start, view_projection);
    vec4 b = to_clip(end, view_projection);
    emit_segment(end_px(a, b), end_px(b, a), width_px, color, viewport);
    if (max(a.w, b.w) <= near) gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
