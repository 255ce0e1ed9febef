// Core OpenGL has no wide lines, so a line is a quad too.
#include "lib/quad_corner.glsl"

out vec2 segment_px;  // along the line and across it, from its middle
flat out vec2 segment_size_px;  // half its length and half its width
flat out vec4 segment_color;

// Set one corner of the quad that app/segment.frag paints a line on.
void emit_segment(
    vec2 start_px, vec2 end_px, float width_px, vec4 color, vec2 viewport
) {
    float length_px = distance(start_px, end_px);
    vec2 along = length_px > 0.0 ? (end_px - start_px) / length_px
                                 : vec2(1.0, 0.0);
    segment_size_px = vec2(length_px, width_px) / 2.0;
    segment_color = color;
    float margin_px = width_px / 2.0 + 1.0;  // round ends and a soft edge
    segment_px = quad_corner(gl_VertexID)
               * (vec2(length_px / 2.0, 0.0) + margin_px);
    vec2 corner_px = (start_px + end_px) / 2.0
                   + mat2(along, -along.y, along.x) * segment_px;
    gl_Position = vec4(corner_px / viewport * 2.0 - 1.0, 0.0, 1.0);
}
