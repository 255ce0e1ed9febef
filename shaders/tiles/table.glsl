// Where the workgroups leave their counts for each other: a row for each
// workgroup, a sum for every 16 of those rows, and one for every 16 sums.
// A few dozen reads then add up any number of rows.
#include "tiles/bins.glsl"

layout(std430, binding = 3) buffer Table { uint table[]; };
layout(std430, binding = 4) buffer Sums { uint sums[]; };

// Each round has its own sums, which tiles/strips.comp sets back to 0.
uint sum_at(uint tier, uint row, uint bin) {
    return ((2u * row + tier) * DONE + ROUND) * MAX_TILES + bin;
}

void post_count(uint bin, uint count) {
    uint group = gl_WorkGroupID.x;
    table[group * BINS + bin] = count;
    if (count == 0u) return;
    atomicAdd(sums[sum_at(0u, group / 16u, bin)], count);
    atomicAdd(sums[sum_at(1u, group / 256u, bin)], count);
}

// A bin's items in the workgroups before this one, and in all of them.
uvec2 posted_counts(uint bin) {
    uint group = gl_WorkGroupID.x, before = 0u, total = 0u;
    for (uint k = 0u; k < 15u; k++) {
        uint row = group / 16u * 16u + k, sum_row = group / 256u * 16u + k;
        uint count = table[min(row, group) * BINS + bin];
        uint sum = sums[sum_at(0u, min(sum_row, group / 16u), bin)];
        before += count * uint(row < group);
        before += sum * uint(sum_row < group / 16u);
    }
    for (uint row = 0u; row < TOP_ROWS; row++) {
        uint sum = sums[sum_at(1u, row, bin)];
        before += row < group / 256u ? sum : 0u;
        total += sum;
    }
    return uvec2(before, total);
}
