// What the passes tell each other. Drawing reads none of it back.
layout(std430, binding = 0) buffer Frame {
    uint pairs[LEVELS];  // (tile, splat) pairs beyond one a splat, by level
    uint needed_level;  // how often to double the tiles, for those to fit
    uint level;  // a copy of it, for the blend
    uint item_counts[DONE + 1];  // how many items each round is given
    uint starts[MAX_TILES + 1u];  // of each tile's list, and the last's end
    uint longest_first[MAX_TILES];  // the picture's tiles, by list length
};

// An item is a key and a splat's index. This key means "leave it out".
const uint UNSEEN = 0xffffffffu;

// A tile's number is its row times 32, plus its column.
uint tile_number(uvec2 tile) { return 32u * tile.y + tile.x; }
uvec2 tile_at(uint number) { return uvec2(number % 32u, number / 32u); }
