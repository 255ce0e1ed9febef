// One round of sorting deals items into bins and keeps their order. The
// rounds differ only in which bins an item goes to, and in its key after.
#include "tiles/frame.glsl"
// Unrolled, a loop's reads all wait for memory together. Others ignore this.
#pragma optionNV(unroll all)

layout(local_size_x = THREADS) in;
layout(std430, binding = 1) readonly buffer Items { uvec2 items[]; };
layout(std430, binding = 5) readonly buffer Boxes { uint boxes[]; };

// Each workgroup takes one stretch of the items. Each crew, 32 of its threads,
// takes one part of that, in turns of an item a thread.
const uint STRETCH = THREADS * TURNS, CREWS = THREADS / 32u;
uint me = gl_LocalInvocationID.x, crew = me / 32u, lane = me % 32u;
uint stretch_start = gl_WorkGroupID.x * STRETCH;
uint item_count = item_counts[ROUND];

// Python starts enough workgroups for any count. The first always has a job.
bool idle() { return stretch_start >= max(item_count, 1u); }

// Where in the stretch this thread's item for a turn is.
uint my_offset(uint turn) { return 32u * (crew * TURNS + turn) + lane; }

uvec2 my_item(uint turn) {
    uint place = stretch_start + my_offset(turn);
    return items[place] | (place < item_count ? 0u : UNSEEN);
}

#if ROUND < TILES  // the key is a depth, and one digit of it is the bin

uint digit_of(uvec2 item) { return (item.x >> DIGIT_BITS * ROUND) % BINS; }

// Digits lie in rows of 32, as tiles do.
uvec4 box_of_bins(uvec2 item) { return tile_at(digit_of(item)).xyxy; }

#define FOR_EACH_BIN(item, step) if (item.x != UNSEEN) { \
    uint bin = digit_of(item); \
    step; \
}

// Once depth has done its work, the tiles come next.
uint next_key(uvec2 item, uint bin) {
    return NEXT_ROUND == TILES ? boxes[item.y] : item.x;
}

#else  // the key is a box of strips, and each tile that it meets is a bin

uint strips_level = needed_level;  // read once, not for every item

// A byte each: its first column and row, and then its last.
uvec4 strips_of(uvec2 item) {
    return (uvec4(item.x) >> uvec4(0, 8, 16, 24) & 255u) >> strips_level;
}

uvec4 box_of_bins(uvec2 item) { return strips_of(item) / 8u; }

#define FOR_EACH_BIN(item, step) if (item.x != UNSEEN) { \
    uvec4 box = box_of_bins(item); \
    for (uint bin = tile_number(box.xy); bin <= tile_number(box.zw); ) { \
        step; \
        bin += bin % 32u < box.z ? 1u : 32u + box.x - box.z; \
    } \
}

// region strip_bits
// A bit for each upright strip that the box meets, then each level one.
uint next_key(uvec2 item, uint bin) {
    ivec2 corner = 8 * ivec2(tile_at(bin));
    ivec4 box = clamp(ivec4(strips_of(item)) - corner.xyxy, 0, 7);
    ivec2 bits = (ivec2(2) << box.zw) - (ivec2(1) << box.xy);
    return uint(bits.x | bits.y << 8);
}
// endregion strip_bits

#endif
