#version 430 core
// Sorting, step 1: each workgroup counts its items for each bin.
#include "tiles/bins.glsl"

// region count_items
shared uint counts[BINS];

void main() {
    uint me = gl_LocalInvocationID.x;
    for (uint bin = me; bin < BINS; bin += THREADS) counts[bin] = 0u;
    barrier();

    uvec2 stretch = my_stretch();
    for (uint place = stretch.x + me; place < stretch.y; place += THREADS) {
        uvec2 span = bins_of(items[place]);
        for (uint bin = span.x; bin < span.y; bin++) {
            atomicAdd(counts[bin], 1u);
        }
    }
    barrier();

    for (uint bin = me; bin < BINS; bin += THREADS) {
        table[bin * gl_NumWorkGroups.x + gl_WorkGroupID.x] = counts[bin];
    }
}
// endregion count_items
