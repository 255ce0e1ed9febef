// Where a workgroup's items go. A slot counts them among themselves, bin
// after bin. A place counts them among everyone's.
#include "tiles/bins.glsl"
#include "tiles/exclusive_scan.glsl"

layout(std430, binding = 4) readonly buffer Totals { uint totals[]; };

const uint EACH = (BINS + THREADS - 1u) / THREADS;  // bins a thread

shared uint next_slot[EACH * THREADS], slot_to_place[EACH * THREADS];
shared uint slot_count;

void find_places(uint me) {
    bool last = gl_WorkGroupID.x == gl_NumWorkGroups.x - 1u;
    uvec2 sizes[EACH], sum = uvec2(0);  // a bin's items: everyone's, and ours
    uint earlier[EACH];  // those of the workgroups before this one
    for (uint k = 0u; k < EACH; k++) {
        uint bin = min(me * EACH + k, BINS - 1u);
        uint cell = bin * gl_NumWorkGroups.x + gl_WorkGroupID.x;
        uint total = totals[bin], after = table[last ? cell : cell + 1u];
        earlier[k] = table[cell];
        sizes[k] = uvec2(total, (last ? total : after) - earlier[k]);
        sizes[k] *= uint(me * EACH + k < BINS);
        sum += sizes[k];
    }
    uvec2 start = exclusive_scan(sum);
    for (uint k = 0u; k < EACH; k++) {
        next_slot[me * EACH + k] = start.y;
        slot_to_place[me * EACH + k] = start.x + earlier[k] - start.y;
        start += sizes[k];
    }
    if (me == THREADS - 1u) {
        slot_count = start.y;
        if (gl_WorkGroupID.x == 0u) item_counts[NEXT_ROUND] = start.x;
    }
}
