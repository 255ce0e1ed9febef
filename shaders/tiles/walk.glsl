// A block's walk along its tile's list, to the splats whose boxes meet it.
// Each thread looks at a word, so one step checks 1,024 pairs.
#include "tiles/vote.glsl"
#include "tiles/strips.glsl"

const uint NOWHERE = 0xffffffffu;

struct Walk {
    uint start, end;  // the places of the list
    uvec2 strips;  // the block's column and row, as strips of its tile
    uint word;  // the first word in the next step
    uvec2 ahead;  // this thread's bits there
    uint bits;  // this step's that are still to hand out
    uint slot, found;  // where this thread's next goes, and how many wait
};

shared uint places[32];

uvec2 bits_ahead(Walk it) {
    uint word = it.word + lane;
    return uvec2(
        strip_words[strip_at(it.strips.x, word)],
        strip_words[strip_at(it.strips.y, word)]
    );
}

Walk start_walk(uint start, uint end, uvec2 strips) {
    Walk it = Walk(start, end, strips, start / 32u, uvec2(0), 0u, 0u, 0u);
    it.ahead = bits_ahead(it);
    return it;
}

void take_step(inout Walk it) {
    uint place = 32u * (it.word + lane);
    it.bits = it.ahead.x & it.ahead.y;
    // The first and the last word may hold other tiles' pairs.
    if (place < it.start) it.bits &= ~0u << it.start % 32u;
    if (place + 32u > it.end) it.bits &= ~(~0u << it.end % 32u);
    if (place >= it.end) it.bits = 0u;
    it.word += 32u;
    it.ahead = bits_ahead(it);
    uvec2 sums = add_up(bitCount(it.bits));
    it.slot = it.found + sums.x;
    it.found += sums.y;
}

// The places of the next 32 such splats, in order, one for each thread.
uint next_place(inout Walk it) {
    while (true) {
        uint first = 32u * (it.word - 32u + lane);
        for (; it.bits != 0u && it.slot < 32u; it.bits &= it.bits - 1u) {
            places[it.slot++] = first + findLSB(it.bits);
        }
        if (it.found >= 32u || 32u * it.word >= it.end) break;
        take_step(it);
    }
    barrier();
    uint place = lane < it.found ? places[lane] : NOWHERE;
    barrier();
    it.slot -= 32u;
    it.found -= min(it.found, 32u);
    return place;
}
