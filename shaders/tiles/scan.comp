#version 430 core
// Sorting, step 2: a workgroup a bin turns its row of counts into places.
#include "tiles/exclusive_scan.glsl"

layout(local_size_x = THREADS) in;
layout(std430, binding = 3) buffer Table { uint table[]; };
layout(std430, binding = 4) writeonly buffer Totals { uint totals[]; };

uniform uint groups;  // the length of a row

const uint EACH = MAX_GROUPS / THREADS;

void main() {
    uint row = gl_WorkGroupID.x * groups;
    uint first = gl_LocalInvocationID.x * EACH;
    uint counts[EACH], sum = 0u;
    for (uint k = 0u; k < EACH; k++) {
        counts[k] = first + k < groups ? table[row + first + k] : 0u;
        sum += counts[k];
    }
    uint place = exclusive_scan(uvec2(sum)).x;
    for (uint k = 0u; k < EACH; k++) {
        if (first + k < groups) table[row + first + k] = place;
        place += counts[k];
    }
    if (first + EACH == MAX_GROUPS) totals[gl_WorkGroupID.x] = place;
}
