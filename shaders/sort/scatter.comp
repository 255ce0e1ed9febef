#version 430 core
// The sort's third step: each workgroup writes its pairs to the places that it
// reserved. Within a bin they land in any order.
#include "sort/deal.glsl"

layout(std430) readonly buffer Totals { uint totals[]; };
layout(std430) readonly buffer Reserved { uint reserved[]; };
layout(std430) writeonly buffer Pairs { uvec2 pairs[]; };
// Each bin's first pair, and how many it has.
layout(std430) writeonly buffer Spans { uvec2 spans[]; };

void visit(uvec2 pair, uint bin) {
    pairs[atomicAdd(counters[bin], 1u)] = pair;
}

void main() {
    const uint EACH = (MOST_BINS - 1u) / THREADS + 1u;
    uvec2 known[EACH];  // a bin's total, and our first place in it
    for (uint k = 0u; k < EACH; k++) {
        uint bin = min(k * THREADS + thread, bins - 1u);
        uint ours = gl_WorkGroupID.x * MOST_BINS + bin;
        known[k] = uvec2(totals[bin], reserved[ours]);
    }
    load_bins();
    for (uint k = 0u, bin = thread; k < EACH; k++, bin += THREADS) {
        // Bins are padded, so that no two share a word of a strip's mask.
        if (bin < bins) counters[bin] = known[k].x + 31u & ~31u;
    }
    barrier();
    scan_counters(bins);
    barrier();
    for (uint k = 0u, bin = thread; k < EACH; k++, bin += THREADS) {
        if (bin < bins) {
            uint start = counters[bin];
            if (gl_WorkGroupID.x == 0u) spans[bin] = uvec2(start, known[k].x);
            counters[bin] = start + known[k].y;
        }
    }
    barrier();
    visit_pairs();
}
