#version 430 core
// Lay the layers of a split list under one another. Each pixel has PARTS
// threads, and each of those takes one part of its layers.
layout(
    local_size_x = BLOCK_WIDTH, local_size_y = BLOCK_HEIGHT,
    local_size_z = PARTS
) in;
#include "tiles/block_grid.glsl"

layout(std430) buffer Layers { vec4 layers[]; };  // colour and transmittance
layout(rgba32f) writeonly uniform image2D picture;

uniform uvec2 picture_size;
uniform vec3 background;

const uint AT_ONCE = 8u;  // layers, so that their reads wait together
const vec4 CLEAR = vec4(0.0, 0.0, 0.0, 1.0);
shared vec4 parts[PARTS][BLOCK_HEIGHT][BLOCK_WIDTH];
uvec3 mine = gl_LocalInvocationID;

vec4 under(vec4 front, vec4 back) {
    return vec4(front.rgb + front.a * back.rgb, front.a * back.a);
}

// With `keep`, each layer is replaced by all that is in front of it.
vec4 lay_under(vec4 so_far, uint start, uint end, bool keep) {
    for (uint first = start; first < end; first += AT_ONCE) {
        vec4 next[AT_ONCE];
        for (uint k = 0u; k < AT_ONCE; k++) {
            next[k] = layers[layer_index(min(first + k, end - 1u), mine.xy)];
        }
        for (uint k = 0u; k < AT_ONCE; k++) {
            if (first + k >= end) break;
            if (keep) layers[layer_index(first + k, mine.xy)] = so_far;
            so_far = under(so_far, next[k]);
        }
    }
    return so_far;
}

void combine(Split split) {
    uvec2 corner = my_block(split.tile) * BLOCK;
    if (any(greaterThanEqual(corner, picture_size))) return;
    uvec2 ends = (mine.z + uvec2(0, 1)) * split.layer_count / PARTS;
    ends += split.first_layer;
    vec4 part = lay_under(CLEAR, ends.x, ends.y, false), in_front = CLEAR;
    parts[mine.z][mine.y][mine.x] = part;
    barrier();
    for (uint k = 0u; k < mine.z; k++) {
        in_front = under(in_front, parts[k][mine.y][mine.x]);
    }
    barrier();
#if FOR_TRAINING  // the backward pass starts each segment from there
    lay_under(in_front, ends.x, ends.y, true);
#endif
    if (mine.z == PARTS - 1u) {
        vec4 whole = under(in_front, part);
        vec3 color = whole.rgb + whole.a * background;
        ivec2 pixel = ivec2(corner + mine.xy);
        imageStore(picture, pixel, vec4(color, 1.0 - whole.a));
    }
}

void main() {
    for (uint n = gl_WorkGroupID.z; n < split_count; n += gl_NumWorkGroups.z) {
        Split split = splits[n];
        combine(split);
    }
}
