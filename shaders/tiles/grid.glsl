// The picture is cut into tiles, and each tile into STRIPS vertical strips and
// as many horizontal ones. A pair is one splat in one tile's list.

uint tile_number(uvec2 tile) { return MAX_COLUMNS * tile.y + tile.x; }

uvec2 tile_at(uint number) {
    return uvec2(number % MAX_COLUMNS, number / MAX_COLUMNS);
}

// A splat's box, as its first column and row of strips and then its last.
uint pack_box(uvec4 box) {
    return box.x | box.y << 8 | box.z << 16 | box.w << 24;
}

uvec4 unpack_box(uint word) {
    return uvec4(word) >> uvec4(0, 8, 16, 24) & 255u;
}

uint box_area(uvec4 box) { return (box.z - box.x + 1u) * (box.w - box.y + 1u); }
