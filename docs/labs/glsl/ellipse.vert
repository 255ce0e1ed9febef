#version 330 core
// Reads back each step from a splat to its ellipse on the screen.
#include "lib/quad_corner.glsl"
#include "lib/to_clip.glsl"
#include "lib/clip_to_px.glsl"
#include "lib/splat_axes.glsl"
#include "lib/project_axes.glsl"
#include "lib/screen_covariance.glsl"
#include "lib/to_conic.glsl"
#include "lib/box_sigma.glsl"
#include "lib/ellipse_axes.glsl"

uniform mat4 view_projection;
uniform vec2 viewport;

in vec3 center;
in vec3 scale;
in vec4 rotation;

out vec2 center_px;
out mat3x2 axes_px;
out mat2 covariance;
out mat2 conic;
out vec2 box_px;
out vec2 variances;
out vec2 major;
out mat2 ellipse_px;

void main() {
    vec4 center_clip = to_clip(center, view_projection);
    mat3 axes = splat_axes(rotation, scale);
    center_px = clip_to_px(center_clip, viewport);
    axes_px = project_axes(center_clip, axes, view_projection, viewport);
    covariance = screen_covariance(axes_px);
    conic = to_conic(covariance);
    box_px = QUAD_SIGMAS * box_sigma(covariance);
    variances = eigenvalues(covariance);
    major = major_direction(covariance);
    ellipse_px = ellipse_axes(covariance);
}
