// Each workgroup of the sort takes one stretch of the items. Each crew, 32 of
// its threads, takes one part of that, in turns of an item a thread.
#include "tiles/frame.glsl"
// Unrolled, a loop's reads all wait for memory together. Only NVIDIA's driver
// knows this line, and the others ignore it.
#pragma optionNV(unroll all)

layout(local_size_x = THREADS) in;
layout(std430, binding = 1) readonly buffer Items { uvec2 items[]; };

const uint STRETCH = THREADS * TURNS, CREWS = THREADS / 32u;
uint me = gl_LocalInvocationID.x, crew = me / 32u, lane = me % 32u;
uint stretch_start = gl_WorkGroupID.x * STRETCH;
uint item_count = item_counts[ROUND];
uvec2 mine[TURNS];

// Python starts enough workgroups for any count. The first always has a job.
bool idle() { return stretch_start >= max(item_count, 1u); }

// Where in the stretch one of this crew's items is.
uint offset_of(uint turn, uint owner) {
    return 32u * (crew * TURNS + turn) + owner;
}

void read_mine() {
    for (uint turn = 0u; turn < TURNS; turn++) {
        uint place = stretch_start + offset_of(turn, lane);
        mine[turn] = items[place] | (place < item_count ? 0u : UNSEEN);
    }
}
