#version 430 core
// The sort's second step: each workgroup counts its pairs for each bin, and
// reserves so many places there.
#include "sort/deal.glsl"

layout(std430) buffer Totals { uint totals[]; };
layout(std430) writeonly buffer Reserved { uint reserved[]; };

void visit(uvec2 pair, uint bin) { atomicAdd(counters[bin], 1u); }

void main() {
    load_bins();
    for (uint bin = thread; bin < bins; bin += THREADS) counters[bin] = 0u;
    barrier();
    visit_pairs();
    barrier();
    for (uint bin = thread; bin < bins; bin += THREADS) {
        uint count = counters[bin];
        uint first = count > 0u ? atomicAdd(totals[bin], count) : 0u;
        reserved[gl_WorkGroupID.x * MOST_BINS + bin] = first;
    }
}
