#version 430 core
// Between the sort and the blend: lay the lists out for blocks to walk.
#include "tiles/strips.glsl"
#include "tiles/longest_first.glsl"

layout(local_size_x = THREADS) in;
layout(std430, binding = 1) readonly buffer Items { uvec4 two_items[]; };
layout(std430, binding = 4) writeonly buffer Sums { uint sums[]; };

// From 32 pairs with 16 bits each, to 16 strips with a word each.
void transpose_bits(uint word) {
    uint keys[16];  // two in each: pair k's, and pair k + 16's
    for (uint k = 0u; k < 8u; k++) {
        uvec4 two = two_items[16u * word + k] & 0xffffu
                  | two_items[16u * word + k + 8u] << 16;
        keys[2u * k] = two.x, keys[2u * k + 1u] = two.z;
    }
    for (uint strip = 0u; strip < 16u; strip++) {
        uint bits = 0u;
        for (uint k = 0u; k < 16u; k++) {
            bits |= (keys[k] >> strip & 0x10001u) << k;
        }
        strip_words[strip_at(strip, word)] = bits;
    }
}

void main() {
    uint me = gl_GlobalInvocationID.x, threads = gl_NumWorkGroups.x * THREADS;
    // The last workgroups have the fewest words, so they rank the tiles.
    uint from_last = gl_NumWorkGroups.x - 1u - gl_WorkGroupID.x;
    if (from_last < MAX_TILES) rank_tile(from_last);
    for (uint word = me; 32u * word < item_counts[DONE]; word += threads) {
        transpose_bits(word);
    }

    // Leave the counters ready for the next frame.
    for (uint k = me; k < uint(sums.length()); k += threads) sums[k] = 0u;
    if (me < LEVELS) pairs[me] = 0u;
    if (me == 0u) level = needed_level, needed_level = 0u;
}
