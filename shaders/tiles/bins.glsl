// One round of sorting deals items into bins and keeps their order. The
// rounds differ only in which bins an item goes to, and in its key after.
#include "tiles/frame.glsl"

layout(local_size_x = THREADS) in;
layout(std430, binding = 1) readonly buffer Items { uvec2 items[]; };
// A row for each bin, and in it a column for each workgroup.
layout(std430, binding = 3) buffer Table { uint table[]; };
layout(std430, binding = 5) readonly buffer Boxes { uint boxes[]; };

const uint BINS = LOWS * HIGHS;

// Each workgroup takes one stretch of the items: its first, and its end.
uvec2 my_stretch() {
    uint count = item_counts[ROUND];
    uint at_once = gl_NumWorkGroups.x * THREADS;
    uint size = (count + at_once - 1u) / at_once * THREADS;
    return min(size * (gl_WorkGroupID.x + uvec2(0, 1)), count);
}

uvec2 item_at(uint place, uint end) {
    return place < end ? items[place] : uvec2(UNSEEN);
}

// An item's first bin, and the one after its last.
uvec2 bins_of(uvec2 item) {
#if ROUND < COLUMNS  // the key is a depth: take one digit
    uvec2 span = uvec2((item.x >> (DIGIT_BITS * ROUND)) % BINS);
    bool none = item.x == UNSEEN;
#else  // it is a box, a byte each: first and last column, first and last row
    uvec2 shifts = ROUND == COLUMNS ? uvec2(0, 8) : uvec2(16, 24);
    uvec2 span = ((uvec2(item.x) >> shifts) & 255u) >> needed_level;
    bool none = item.y == UNSEEN;
#endif
    return none ? uvec2(0) : span + uvec2(0, 1);
}

uint next_key(uvec2 item, uint bin) {
#if NEXT_ROUND < COLUMNS
    return item.x;
#elif NEXT_ROUND == COLUMNS  // depth has done its work: the tiles come next
    return boxes[item.y];
#elif NEXT_ROUND == ROWS
    return (item.x & 0xffff0000u) | bin;
#else
    return bin << 8 | (item.x & 255u);  // the tile's number
#endif
}
