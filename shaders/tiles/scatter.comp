#version 430 core
// Sorting, step 3: each workgroup writes its items to their places.
#include "tiles/places.glsl"
#include "tiles/rank.glsl"

layout(std430, binding = 2) writeonly buffer Sorted { uvec2 sorted[]; };

// Neighbouring writes cost far less than scattered ones. So as many items as
// fit wait here, in their new order, and are written together at the end.
shared uint waiting[STRETCH];

void deal(uvec2 item, uint turn, uint owner, uint bin) {
    uint slot = tally(crew, bin) + rank_in(bin, owner);
    if (slot < STRETCH) {
        waiting[slot] = offset_of(turn, owner) << 16 | bin;
    } else {
        sorted[slot_to_place[bin] + slot] = uvec2(next_key(item, bin), item.y);
    }
}

// A crew deals 32 items, one a thread.
void take_turn(uint turn) {
    clear_claims();
    barrier();
    if (mine[turn].x != UNSEEN) claim(box_of_bins(mine[turn]));
    barrier();
    FOR_EACH_BIN(turn, deal(item, turn, owner, bin));
    barrier();
    FOR_EACH_BIN(turn, add_to_tally(bin));
}

void write_waiting(uint count) {
    uvec2 ready[TURNS];
    uint places[TURNS];
    for (uint k = 0u; k < TURNS; k++) {
        uint slot = min(k * THREADS + me, count - 1u);
        uint bin = waiting[slot] & 0xffffu;
        uvec2 item = items[stretch_start + (waiting[slot] >> 16)];
        ready[k] = uvec2(next_key(item, bin), item.y);
        places[k] = slot_to_place[bin] + slot;
    }
    for (uint k = 0u; k < TURNS; k++) {
        if (k * THREADS + me < count) sorted[places[k]] = ready[k];
    }
}

void main() {
    if (idle()) return;
    read_mine();
    uvec2 posted[EACH];
    for (uint k = 0u; k < EACH; k++) posted[k] = posted_counts(my_bin(k));

    share_out();
    clear_tallies();
    barrier();
    for (uint k = 0u; k < TURNS; k++) FOR_EACH_BIN(k, add_to_tally(bin));
    barrier();
    find_places(posted);
    barrier();
    for (uint k = 0u; k < TURNS; k++) take_turn(k);
    barrier();
    if (slot_count > 0u) write_waiting(min(slot_count, STRETCH));
}
