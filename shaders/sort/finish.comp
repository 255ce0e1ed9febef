#version 430 core
// The sort's last step, with a workgroup for each bin: put its pairs in order,
// and write them out as indices and as the strips' masks.
#define MASK_ACCESS writeonly
#include "sort/in_workgroup.glsl"
#include "tiles/strip_masks.glsl"

layout(std430) readonly buffer TileBins { uint bin_count; };
layout(std430) readonly buffer Pairs { uvec2 pairs[]; };
layout(std430) readonly buffer Spans { uvec2 spans[]; };
layout(std430) writeonly buffer Indices { uint indices[]; };

uvec2 span;
shared uint found;

// Hold the pairs from `low` up to `high`, as many as fit. Returns their count.
uint collect(uvec2 low, uvec2 high) {
    barrier();
    if (span.y <= CAPACITY) {
        uvec2 mine[EACH];  // all the reads first, so that they wait together
        for (uint k = 0u; k < EACH; k++) {
            mine[k] = pairs[span.x + min(k * THREADS + thread, span.y - 1u)];
        }
        for (uint k = 0u; k < EACH; k++) held[k * THREADS + thread] = mine[k];
        barrier();
        return span.y;
    }
    if (thread == 0u) found = 0u;
    barrier();
    for (uint n = thread; n < span.y; n += THREADS) {
        uvec2 pair = pairs[span.x + n];
        if (less(pair, low) || !less(pair, high)) continue;
        uint place = atomicAdd(found, 1u);
        if (place < CAPACITY) held[place] = pair;
    }
    barrier();
    return found;
}

// A bit for each strip that a box meets: the horizontal ones in the top half.
uint strip_bits(uvec4 box) {
    uvec2 bits = (uvec2(2) << box.zw) - (uvec2(1) << box.xy);
    return bits.x | bits.y << 16;
}

// Write the first `count` held pairs, from place `start` of the lists on.
void write_held(uint start, uint count) {
    uint words = (count + 31u) / 32u;
    for (uint n = thread; n < 32u * words; n += THREADS) {
        uvec2 pair = held[n];
        indices[start + n] = pair_index(pair);
        held[n].x = n < count ? strip_bits(pair_box(pair)) : 0u;
    }
    barrier();
    // A transpose: from a bit for each strip in 32 pairs, to a bit for each of
    // those pairs in a word. A thread takes one strip of each direction.
    for (uint n = thread; n < STRIPS * words; n += THREADS) {
        uint word = n / STRIPS, strip = n % STRIPS;
        uvec2 halves = uvec2(0);  // for the word's first 16 pairs, and the rest
        for (uint k = 0u; k < 16u; k++) {
            uint first = 32u * word + k;
            uvec2 bits = uvec2(held[first].x, held[first + 16u].x);
            halves += (bits >> strip & 0x10001u) << k;
        }
        uvec2 place = mask_starts(uvec2(strip)) + start / 32u + word;
        strip_masks[place.x] = halves.x & 0xffffu | halves.y << 16;
        strip_masks[place.y] = halves.x >> 16 | halves.y & 0xffff0000u;
    }
}

// Usually one round takes the whole bin. A longer one is sorted in parts.
void sort_bin() {
    uvec2 low = uvec2(0), high = AFTER_ALL;
    for (uint done = 0u; done < span.y;) {
        uint count = collect(low, high);
        sort_held(min(count, CAPACITY));
        if (count > CAPACITY) {
            // Those that fitted are a sample. It shows where to stop instead.
            uint guess = CAPACITY * CAPACITY * 7u / 8u / count;
            high = held[max(guess, CAPACITY / 8u)];
            continue;
        }
        if (done + count < span.y) {
            count = count - 1u & ~31u;  // whole words, with a pair to spare
            low = held[count], high = AFTER_ALL;
        }
        write_held(span.x + done, count);
        done += count;
    }
}

void main() {
    uvec2 next = spans[gl_WorkGroupID.x];
    for (uint bin = gl_WorkGroupID.x, bins = bin_count; bin < bins;) {
        span = next;
        bin += gl_NumWorkGroups.x;
        next = spans[min(bin, bins - 1u)];
        sort_bin();
    }
}
