#version 430 core
// A thread a tile finds where its list starts, by binary search.
#include "tiles/frame.glsl"

layout(local_size_x = THREADS) in;
layout(std430, binding = 1) readonly buffer Items { uvec2 items[]; };
layout(std430, binding = 4) writeonly buffer Starts { uint starts[]; };

// About how many blocks a large GPU blends at once.
const uint WORKERS = 6000u;

void main() {
    // region tile_starts
    uint tile = gl_GlobalInvocationID.x;
    uint low = 0u, high = item_counts[DONE];
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (items[middle].x < tile) low = middle + 1u; else high = middle;
    }
    starts[tile] = low;
    // endregion tile_starts

    if (tile == 0u) {  // leave the counters ready for the next frame
        level = needed_level;
        long_list = item_counts[DONE] / WORKERS;
        needed_level = 0u;
        for (uint k = 0u; k < LEVELS; k++) pairs[k] = 0u;
    }
}
