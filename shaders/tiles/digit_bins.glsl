// A round of the depth sort: the key is a depth, and one digit is the bin.
layout(std430, binding = 5) readonly buffer Boxes { uint boxes[]; };

uint digit_of(uvec2 item) { return (item.x >> DIGIT_BITS * ROUND) % BINS; }

// Digits lie in rows of 32, as tiles do.
uvec4 box_of_bins(uvec2 item) { return tile_at(digit_of(item)).xyxy; }

void share_out() {}  // with one bin each, the work is even already

#define FOR_EACH_BIN(turn, step) if (mine[turn].x != UNSEEN) { \
    uvec2 item = mine[turn]; \
    uint owner = lane, bin = digit_of(item); \
    step; \
}

// Once depth has done its work, the tiles come next.
uint next_key(uvec2 item, uint bin) {
    return NEXT_ROUND == TILES ? boxes[item.y] : item.x;
}
