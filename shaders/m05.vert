#version 330 core
// Stretches the quad along the ellipse's own axes. Inside it the splat is
// round again, so the fragment shader is m01's.
#include "lib/quad_corner.glsl"
#include "lib/to_clip.glsl"
#include "lib/project_axes.glsl"
#include "lib/screen_covariance.glsl"
#include "lib/ellipse_axes.glsl"
#include "lib/offset_clip.glsl"

uniform mat4 view_projection;
uniform vec2 viewport;

in vec3 center;
in vec3 scale;
in vec3 color;
in float opacity;

out vec2 offset_sigma;
flat out vec3 splat_color;
flat out float splat_opacity;

// region m05_vert
void main() {
    vec4 center_clip = to_clip(center, view_projection);
    mat3 axes = mat3(scale.x, 0, 0,  0, scale.y, 0,  0, 0, scale.z);
    mat2 covariance = screen_covariance(
        project_axes(center_clip, axes, view_projection, viewport)
    );

    offset_sigma = QUAD_SIGMAS * quad_corner(gl_VertexID);
    vec2 offset_px = ellipse_axes(covariance) * offset_sigma;
    gl_Position = offset_clip(center_clip, offset_px, viewport);
    splat_color = color;
    splat_opacity = opacity;
}
// endregion m05_vert
