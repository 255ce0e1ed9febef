#version 430 core
// Blend a block's splats front to back, until its list ends or nothing behind
// could show.
#include "tiles/block.glsl"

layout(std430) writeonly buffer Layers { vec4 layers[]; };
layout(rgba32f) writeonly uniform image2D picture;
uniform vec3 background;

vec3 colors[PIXELS];  // to be multiplied by MAX_ALPHA at the end

#if DEPTH_TEST
uniform sampler2D mesh_depth;  // a caller's depth buffer
uniform vec4 to_mesh_depth;  // a scale and a shift, from our pixels to its
uniform vec2 depth_terms;  // a depth buffer holds x + y / depth
shared float queued_depths[32];
float mesh_depths[PIXELS];

void on_queued(uint position, uint splat, Projected it) {
    queued_depths[position] = depth_terms.x + depth_terms.y / it.depth;
}
#else
void on_queued(uint position, uint splat, Projected it) {}
#endif

void start_pixel(uint k) {
    transmittance[k] = in_picture(k) ? 1.0 : 0.0;
    colors[k] = vec3(0.0);
#if DEPTH_TEST
    vec2 pixel = vec2(corner + my_pixel(k));
    vec2 there = (pixel + 0.5) * to_mesh_depth.xy + to_mesh_depth.zw;
    mesh_depths[k] = textureLod(mesh_depth, there, 0.0).r;
#endif
}

// Lay one splat under what this thread's pixels have so far.
void blend_under(uint position) {
    for (uint k = 0u; k < PIXELS; k++) {
        float weight = queued_share(position, k) * transmittance[k];
#if DEPTH_TEST
        if (queued_depths[position] >= mesh_depths[k]) weight = 0.0;
#endif
        colors[k] += weight * queued_paints[position].rgb;
        transmittance[k] -= weight * MAX_ALPHA;
    }
}

void blend_list() {
    start_block();
    while (splats_remain()) {
        if (!any_unfinished()) break;
        uint count = fill_queue(), n = 0u;
        for (; n + 2u < count; n += 4u) {  // so their arithmetic overlaps
            blend_under(n), blend_under(n + 1u);
            blend_under(n + 2u), blend_under(n + 3u);
        }
        if (n < count) blend_under(n), blend_under(n + 1u);
        barrier();
    }
}

void do_job() {
    for (uint k = 0u; k < PIXELS; k++) start_pixel(k);
    if (job.start < job.end) blend_list();

    for (uint k = 0u; k < PIXELS; k++) {
        colors[k] *= MAX_ALPHA;
        if (job.layer != NO_LAYER) {
            uint index = layer_index(job.layer, my_pixel(k));
            layers[index] = vec4(colors[k], transmittance[k]);
        } else {
            vec3 color = colors[k] + transmittance[k] * background;
            ivec2 pixel = ivec2(corner + my_pixel(k));
            imageStore(picture, pixel, vec4(color, 1.0 - transmittance[k]));
        }
    }
}
