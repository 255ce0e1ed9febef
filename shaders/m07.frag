#version 330 core
// Projects one splat, as lib/footprint.glsl does, with a switch on each rule.
#include "lib/quad_corner.glsl"
#include "quads/splats.glsl"

uniform bool use_near, use_extent, use_clamp, use_reach;

// region m07_frag
void main() {
    vec4 center_clip = to_clip(mine(centers).xyz, view_projection);
    vec2 center_px = clip_to_px(center_clip, viewport);

    vec4 slope_at = use_clamp ? clamp_center(center_clip) : center_clip;
    mat2 covariance = screen_covariance(
        project_axes(slope_at, my_axes(), view_projection, viewport)
    );

    float opacity = mine(opacities).r;
    float reach = use_reach ? reach_sigmas(opacity) : QUAD_SIGMAS;

    vec2 box_px = use_extent ? reach * box_sigma(covariance) : vec2(0.0);
    if (!on_screen(center_px, box_px, viewport)) reach = 0.0;

    if (use_near && center_clip.w < near) reach = 0.0;
    center_clip.z = 0.0;  // or OpenGL's own near plane would hide the fault

    store(
        Footprint(center_clip, center_px, covariance, opacity, reach),
        max(mine(colors).rgb, 0.0)
    );
}
// endregion m07_frag
