#version 330 core
// As m05, but a quaternion turns the splat's axes.
#include "lib/quad_corner.glsl"
#include "lib/to_clip.glsl"
#include "lib/splat_axes.glsl"
#include "lib/project_axes.glsl"
#include "lib/screen_covariance.glsl"
#include "lib/ellipse_axes.glsl"
#include "lib/offset_clip.glsl"

uniform mat4 view_projection;
uniform vec2 viewport;

in vec3 center;
in vec3 scale;
in vec4 rotation;
in vec3 color;
in float opacity;

out vec2 offset_sigma;
flat out vec3 splat_color;
flat out float splat_opacity;

// region m06_vert
void main() {
    vec4 center_clip = to_clip(center, view_projection);
    mat3 axes = splat_axes(rotation, scale);
    mat2 covariance = screen_covariance(
        project_axes(center_clip, axes, view_projection, viewport)
    );

    offset_sigma = QUAD_SIGMAS * quad_corner(gl_VertexID);
    vec2 offset_px = ellipse_axes(covariance) * offset_sigma;
    gl_Position = offset_clip(center_clip, offset_px, viewport);
    splat_color = max(color, 0.0);  // a floor, but no ceiling
    splat_opacity = opacity;
}
// endregion m06_vert
