// Sorting, step 2: where a workgroup's items go. A slot counts them among
// themselves, bin after bin. A place counts them among everyone's.
#include "tiles/table.glsl"
#include "tiles/exclusive_scan.glsl"

const uint EACH = (BINS + THREADS - 1u) / THREADS;  // bins a thread

// Each crew's count for each bin, and later its next slot there. Shared
// memory is scarce, so two crews have half a word each.
shared uint tallies[CREWS / 2u][BINS];
shared uint slot_to_place[BINS], slot_count;

uint tally(uint crew, uint bin) {
    return tallies[crew / 2u][bin] >> 16u * (crew % 2u) & 0xffffu;
}

void add_to_tally(uint bin) {
    atomicAdd(tallies[crew / 2u][bin], 1u << 16u * (crew % 2u));
}

void clear_tallies() {
    for (uint k = 0u; k < BINS; k += 64u) {
        tallies[crew / 2u][k + me % 64u] = 0u;
    }
}

// Turn a bin's counts into slots, from `slot` on.
void open_bin(uint bin, uint slot, uint place) {
    slot = min(slot, STRETCH);  // later ones never wait, and so may overlap
    slot_to_place[bin] = place - slot;
    for (uint crew = 0u; crew < CREWS; crew += 2u) {
        uint second = slot + tally(crew, bin), odd = tally(crew + 1u, bin);
        tallies[crew / 2u][bin] = slot | second << 16;
        slot = second + odd;
    }
}

uint my_bin(uint k) { return min(me * EACH + k, BINS - 1u); }

void find_places(uvec2 posted[EACH]) {
    uint first = me * EACH;
    uvec2 sizes[EACH], sum = uvec2(0);  // a bin's items: ours, and everyone's
    for (uint k = 0u; k < EACH; k++) {
        uint bin = my_bin(k), ours = 0u;
        for (uint crew = 0u; crew < CREWS; crew++) ours += tally(crew, bin);
        sizes[k] = first + k < BINS ? uvec2(ours, posted[k].y) : uvec2(0);
        sum += sizes[k];
    }
    uvec2 start = exclusive_scan(sum);
    bool leader = gl_WorkGroupID.x == 0u;
    for (uint k = 0u; k < EACH; k++) {
        if (first + k >= BINS) break;
        open_bin(first + k, start.x, start.y + posted[k].x);
        start += sizes[k];
        if (leader && ROUND == TILES) starts[first + k + 1u] = start.y;
    }
    if (me == THREADS - 1u) {
        slot_count = start.x;
        if (leader) item_counts[NEXT_ROUND] = start.y;
    }
}
