// A block's walk along its tile's list, to the splats whose boxes meet it:
// the hits, which have a bit both in its column's mask and in its row's. Each
// thread looks at one word of each, so a step checks 1,024 pairs.
#define MASK_ACCESS readonly
#include "tiles/ballot.glsl"
#include "tiles/strip_masks.glsl"

layout(std430) readonly buffer Indices { uint indices[]; };

const uint NO_SPLAT = 0xffffffffu;

struct Walk {
    uvec2 masks;  // where those of the block's two strips start
    uint word, end;  // the next step's first word, and the list's end
    uvec2 prefetched;  // this thread's two masks there
    uint found, taken;  // counts of hits
};

// For each word of the last step: its hits, and how many came before them.
shared uint word_hits[32], hits_before[32];

uvec2 read_masks(Walk walk) {
    uvec2 places = walk.masks + walk.word + lane;
    return uvec2(strip_masks[places.x], strip_masks[places.y]);
}

Walk start_walk(uint start, uint end, uvec2 strips) {
    Walk walk = Walk(mask_starts(strips), start, end, uvec2(0), 0u, 0u);
    walk.prefetched = read_masks(walk);
    return walk;
}

void take_step(inout Walk walk) {
    uint bits = walk.prefetched.x & walk.prefetched.y;
    if (walk.word + lane >= walk.end) bits = 0u;  // another list's
    walk.word += 32u;
    walk.prefetched = read_masks(walk);
    uvec2 sums = scan_lanes(bitCount(bits));
    barrier();
    word_hits[lane] = bits, hits_before[lane] = walk.found + sums.x;
    barrier();
    walk.found += sums.y;
}

// Two binary searches find a hit: for its word of the step, then for its bit.
uint word_with_hit(uint hit) {
    uint word = 0u;
    for (uint k = 0u; k < 5u; k++) {
        if (hits_before[word + (16u >> k)] <= hit) word += 16u >> k;
    }
    return word;
}

uint nth_bit(uint bits, uint n) {
    uint above = 32u;  // shifting out so many leaves only bits before it
    for (uint k = 0u; k < 5u; k++) {
        uint fewer = above - (16u >> k);
        if (bitCount(bits << fewer) <= n) above = fewer;
    }
    return 32u - above;
}

// The next 32 splats that meet the block, in order, one for each thread.
uint next_splat(inout Walk walk) {
    uint mine = walk.taken + lane, word = 0u, bits = 0u, n = 0u;
    walk.taken += 32u;
    while (true) {
        if (bits == 0u && mine < walk.found) {
            uint k = word_with_hit(mine);
            word = walk.word - 32u + k;
            bits = word_hits[k], n = mine - hits_before[k];
        }
        if (walk.found >= walk.taken || walk.word >= walk.end) break;
        take_step(walk);
    }
    return bits == 0u ? NO_SPLAT : indices[32u * word + nth_bit(bits, n)];
}
