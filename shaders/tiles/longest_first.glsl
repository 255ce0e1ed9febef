// The order in which to blend the tiles. A long list that started last would
// still be running when the rest of the GPU had nothing left to do.
#include "tiles/frame.glsl"

uniform uvec2 tile_grid;  // the picture's columns and rows

shared uint tiles_before;

// Tiles outside the picture come last. A tile's number breaks ties. Above
// level 0 these sizes are other tiles', but any order draws the same picture.
uint urgency(uint tile) {
    bool inside = all(lessThan(tile_at(tile), tile_grid));
    uint size = starts[tile + 1u] - starts[tile] + uint(inside);
    return min(size, ~0u >> 10) << 10 | tile;
}

// A workgroup finds one tile's place, by counting the tiles that go before it.
void rank_tile(uint tile) {
    uint me = gl_LocalInvocationID.x, count = 0u;
    for (uint k = 0u; k < MAX_TILES; k += THREADS) {
        count += uint(urgency(k + me) > urgency(tile));
    }
    if (me == 0u) tiles_before = 0u;
    barrier();
    atomicAdd(tiles_before, count);
    barrier();
    if (me == 0u) longest_first[tiles_before] = tile;
}
