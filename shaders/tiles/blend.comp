#version 430 core
// The last pass: 32 threads blend a block of 8 x 8 pixels from its tile's
// list, front to back, until the list ends or no light gets through.
#include "tiles/vote.glsl"
#include "lib/reach_sigmas.glsl"
#include "lib/box_distance_sq.glsl"
#include "tiles/frame.glsl"
#include "tiles/pixels.glsl"

layout(std430, binding = 1) readonly buffer Items { uvec2 items[]; };
layout(std430, binding = 3) writeonly buffer Walked { uint walked[]; };
layout(std430, binding = 4) readonly buffer Starts { uint starts[]; };
layout(std430, binding = 6) readonly buffer Heads { uvec4 heads[]; };
layout(std430, binding = 7) readonly buffer Tails { uvec4 tails[]; };

uniform uint tile_bits;
uniform uvec2 part;  // the stretch of each list that this dispatch takes

uint splat_at(uint place, uint end) {
    return place < end ? items[place].y : 0u;
}

void main() {
    uvec2 corner = gl_WorkGroupID.xy * BLOCK_PX;
    uvec2 tile = corner >> (tile_bits + level);
    uint first = starts[tile.y << 8 | tile.x];
    uint size = starts[(tile.y << 8 | tile.x) + 1u] - first;
    uint start = first + part.x, end = first + min(size, part.y);
    // Every block is sent twice. Long lists take the first turn, or they
    // would still be running when the rest of the GPU has nothing to do.
    if ((size > long_list) != (gl_WorkGroupID.z == 0u)) return;
    if (part.x > 0u && start >= end) return;

    uint lane = my_lane();
    uvec2 mine = uvec2(lane % 4u, lane / 4u);
    Pixel left = open_pixel(corner, mine, part.x > 0u);
    Pixel right = open_pixel(corner, mine + uvec2(4, 0), part.x > 0u);

    // Memory is slow to answer, so each thread asks a turn ahead.
    uint next = splat_at(start + lane, end);
    uvec4 head = heads[next], tail = tails[next];
    next = splat_at(start + 32u + lane, end);

    uint place = start;
    for (; place < end; place += 32u) {
        if (vote(max(left.light, right.light) > MIN_LIGHT) == 0u) break;
        Record it = unpack_record(head, tail);
        head = heads[next], tail = tails[next];
        next = splat_at(place + 64u + lane, end);

        // region test_splats
        // Each thread tests one splat against the whole block.
        vec2 low_px = vec2(corner) + 0.5 - it.center_px;
        vec2 high_px = low_px + float(BLOCK_PX - 1u);
        float reach = reach_sigmas(it.opacity);
        bool touches = place + lane < end
            && box_distance_sq(it.to_sigmas, low_px, high_px) <= reach * reach;
        uint touching = vote(touches), count = bitCount(touching);
        uint rank = bitCount(touching & ((1u << lane) - 1u));
        if (touches) enqueue(rank, it, low_px);
        barrier();
        // endregion test_splats

        // Then all of them blend those that passed. Four at a time overlap.
        uint k = 0u;
        for (; k + 4u <= count; k += 4u) {
            blend_under(left, k + 0u), blend_under(right, k + 0u);
            blend_under(left, k + 1u), blend_under(right, k + 1u);
            blend_under(left, k + 2u), blend_under(right, k + 2u);
            blend_under(left, k + 3u), blend_under(right, k + 3u);
        }
        for (; k < count; k++) blend_under(left, k), blend_under(right, k);
        barrier();
    }
    close_pixel(corner, left), close_pixel(corner, right);
    uint block = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (REPORT) walked[block] = min(place, end) - first;
}
