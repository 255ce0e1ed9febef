// A workgroup's share of the items, the pairs that they make, and each pair's
// bin. The counting and the scattering both go through them in this way.
#define CENSUS_ACCESS readonly
#include "sort/census.glsl"
#include "sort/pair.glsl"
const uint COUNTERS = MOST_BINS;
#include "sort/scan.glsl"

layout(local_size_x = THREADS) in;
layout(std430) readonly buffer Items { uvec2 items[]; };
layout(std430) readonly buffer TileBins { uint bin_count, tile_bins[]; };
layout(std430) readonly buffer Splitters { uvec2 splitters[]; };

uniform uint item_count, run_shift;

uint thread = gl_LocalInvocationID.x, bins = bin_count, tile_level = level;
shared uint our_tile_bins[MAX_TILES];
shared uvec2 our_splitters[MOST_BINS];

// A splat near the camera covers hundreds of tiles, and everyone would wait
// for the thread that has it. So it is set aside, and then 32 threads share it.
const uint FEW_TILES = 4u, MOST_LARGE = 512u;
shared uint large_items[MOST_LARGE], large_count;

// The including shader defines it.
void visit(uvec2 pair, uint bin);

void visit_tile(uint index, uint key, uvec4 box, uvec2 tile) {
    uvec4 corner = STRIPS * tile.xyxy;
    uvec4 inside = min(max(box, corner) - corner, STRIPS - 1u);
    uvec2 pair = make_pair(key, index, inside);
    // A binary search, among this tile's splitters.
    uint ends = our_tile_bins[tile_number(tile)];
    uint first = ends & 0xffffu, last = ends >> 16;
    while (first < last) {
        uint middle = (first + last) / 2u;
        if (less(pair, our_splitters[middle])) last = middle;
        else first = middle + 1u;
    }
    visit(pair, first);
}

void visit_item(uint index, uvec2 item) {
    uvec4 box = unpack_box(item.y) >> tile_level, tiles = box / STRIPS;
    uint place = MOST_LARGE;
    if (box_area(tiles) > FEW_TILES) place = atomicAdd(large_count, 1u);
    if (place < MOST_LARGE) {
        large_items[place] = index;
    } else {
        for (uvec2 tile = tiles.xy; tile.y <= tiles.w;) {
            visit_tile(index, item.x, box, tile);
            if (tile.x++ == tiles.z) tile = uvec2(tiles.x, tile.y + 1u);
        }
    }
}

void visit_large(uint index) {
    uvec2 item = items[index];
    uvec4 box = unpack_box(item.y) >> tile_level, tiles = box / STRIPS;
    uint width = tiles.z - tiles.x + 1u;
    for (uint n = thread % 32u; n < box_area(tiles); n += 32u) {
        uint row = uint((float(n) + 0.5) / float(width));  // a quick n / width
        visit_tile(index, item.x, box, tiles.xy + uvec2(n - row * width, row));
    }
}

// Neighbours in a file are often near the camera together. So the workgroups
// take short runs of items in turn, and each gets a few of those.
uint our_item(uint n) {
    uint run = (n >> run_shift) * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    return run << run_shift | n & (1u << run_shift) - 1u;
}

uvec2 read_item(uint index) {
    return index < item_count ? items[index] : uvec2(DROPPED);
}

void load_bins() {
    if (thread == 0u) large_count = 0u;
    for (uint n = thread; n < MAX_TILES; n += THREADS) {
        our_tile_bins[n] = tile_bins[n];
    }
    for (uint n = thread; n < bins; n += THREADS) {
        our_splitters[n] = splitters[n];
    }
}

uint next_index = our_item(thread);
uvec2 next_item = read_item(next_index);  // early, as memory is slow to answer

// Call it after `load_bins` and a barrier.
void visit_pairs() {
    for (uint n = thread + THREADS; next_index < item_count; n += THREADS) {
        uint index = next_index;
        uvec2 item = next_item;
        next_item = read_item(next_index = our_item(n));
        if (item.x != DROPPED) visit_item(index, item);
    }
    barrier();
    uint large = min(large_count, MOST_LARGE);
    for (uint n = thread / 32u; n < large; n += THREADS / 32u) {
        visit_large(large_items[n]);
    }
}
