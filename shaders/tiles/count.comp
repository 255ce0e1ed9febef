#version 430 core
// Sorting, step 1: each workgroup counts its items for each bin.
#include "tiles/table.glsl"

// region count_items
shared uint counts[BINS];

void main() {
    uvec2 mine[TURNS];
    for (uint k = 0u; k < TURNS; k++) mine[k] = my_item(k);
    if (idle()) return;
    for (uint bin = me; bin < BINS; bin += THREADS) counts[bin] = 0u;
    barrier();

    for (uint k = 0u; k < TURNS; k++) {
        FOR_EACH_BIN(mine[k], atomicAdd(counts[bin], 1u));
    }
    barrier();

    for (uint bin = me; bin < BINS; bin += THREADS) {
        post_count(bin, counts[bin]);
    }
}
// endregion count_items
