// An item is a key and a box of strips. It makes a pair with each tile that
// its box meets. A pair is one number of 64 bits, so that putting pairs in
// order is all that the sort has to do. From the top, it holds
//
//   the item's key; the item's index; its box within the tile, in 12 bits.
//
// No two in a list are equal, so there is only one order that they can take.
#include "tiles/grid.glsl"

// An index of more than 20 bits goes on into the lowest bits of the key.
uniform uint high_index_mask;

uvec2 make_pair(uint key, uint index, uvec4 box) {
    return uvec2(
        key & ~high_index_mask | index >> 32u - BOX_BITS,
        index << BOX_BITS | box.x | box.y << 3 | box.z << 6 | box.w << 9
    );
}

uint pair_index(uvec2 pair) {
    return (pair.x & high_index_mask) << 32u - BOX_BITS | pair.y >> BOX_BITS;
}

uvec4 pair_box(uvec2 pair) { return pair.yyyy >> uvec4(0, 3, 6, 9) & 7u; }

bool less(uvec2 a, uvec2 b) { return a.x < b.x || a.x == b.x && a.y < b.y; }
