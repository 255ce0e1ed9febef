#version 430 core
// Sorting, step 3: each workgroup writes its items to their places.
#include "tiles/places.glsl"
#include "tiles/rank.glsl"

layout(std430, binding = 2) writeonly buffer Sorted { uvec2 sorted[]; };

// Neighbouring writes cost far less than scattered ones. So as many items as
// fit wait here, in their new order, and are written together at the end.
shared uint waiting[SLOTS];

void write(uvec2 item, uint bin, uint slot) {
    sorted[slot_to_place[bin] + slot] = uvec2(next_key(item, bin), item.y);
}

void main() {
    uint me = gl_LocalInvocationID.x;
    uvec2 stretch = my_stretch();
    if (stretch.x == stretch.y && gl_WorkGroupID.x > 0u) return;
    uvec2 next = item_at(stretch.x + me, stretch.y);
    find_places(me);
    clear_claims(me);

    for (uint done = 0u; done < stretch.y - stretch.x; done += THREADS) {
        uvec2 item = next, span = bins_of(item);
        next = item_at(stretch.x + done + THREADS + me, stretch.y);
        barrier();
        for (uint bin = span.x; bin < span.y; bin++) claim(bin, me);
        barrier();
        for (uint bin = span.x; bin < span.y; bin++) {
            uint slot = next_slot[bin] + rank_in(bin, me);
            if (slot < SLOTS) waiting[slot] = (done + me) * BINS + bin;
            else write(item, bin, slot);
        }
        barrier();
        for (uint bin = span.x; bin < span.y; bin++) {
            atomicAdd(next_slot[bin], 1u);
            unclaim(bin, me);
        }
    }

    barrier();
    for (uint slot = me; slot < min(slot_count, SLOTS); slot += THREADS) {
        uvec2 item = items[stretch.x + waiting[slot] / BINS];
        write(item, waiting[slot] % BINS, slot);
    }
}
