#version 430 core
// Each thread projects and colours one splat, and finds the strips it covers.
#define PROJECTED_ACCESS writeonly
#include "lib/splat_axes.glsl"
#include "lib/footprint.glsl"
#include "lib/view_direction.glsl"
#include "lib/view_color.glsl"
#include "lib/to_sigmas.glsl"
#include "lib/tile_box.glsl"
#include "sort/submit.glsl"
#include "tiles/projected.glsl"
#include "tiles/splats.glsl"

layout(local_size_x = THREADS) in;

uniform mat4 view_projection;
uniform vec2 viewport;
uniform vec3 camera_position;
uniform float near, blur_variance, scale_factor, strip_px;
uniform bool antialias;

// Returns the splat's item, for the sort.
uvec2 project(uint index) {
    load_splat();
#ifdef MOTION_VECTORS
    if (my_opacity() < MIN_ALPHA) return uvec2(DROPPED);  // read no more
#endif
    Footprint splat = footprint(
        my_center(), splat_axes(my_rotation(), scale_factor * my_scale()),
        my_opacity(), view_projection, viewport, near, antialias,
        blur_variance
    );
    vec2 box_px = splat.reach * box_sigma(splat.covariance);
    ivec4 box = tile_box(splat.center_px, box_px, viewport, strip_px);
    if (splat.reach == 0.0 || box.x > box.z) return uvec2(DROPPED);

    load_harmonics();
    vec3 direction = view_direction(my_center(), camera_position);
    float depth = splat.center_clip.w;
    uvec4 shape, paint;
    pack_projected(Projected(
        splat.center_px, to_sigmas(splat.covariance, blur_variance), depth,
        view_color(my_color(), USED_HARMONICS, direction), splat.opacity
    ), shape, paint);
    shapes[index] = shape, paints[index] = paint;

    // Positive floats are in the same order as their bits, less the sign's.
    return uvec2(floatBitsToUint(depth) << 1, pack_box(uvec4(box)));
}

void main() {
    uint mine = gl_GlobalInvocationID.x, index = first_splat + mine;
    start_submitting();
    if (mine < splat_count) submit(index, project(index));
    finish_submitting();
}
