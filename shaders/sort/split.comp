#version 430 core
// The sort's first step, with a workgroup for each tile: cut its list into
// bins of about the same length, before that list exists. The samples that
// meet the tile are a small copy of it. Sorted, every few is a splitter, which
// says where one bin ends and the next begins.
#define CENSUS_ACCESS readonly
#include "sort/census.glsl"
#include "sort/in_workgroup.glsl"

layout(std430) readonly buffer Samples { uvec4 samples[]; };
// Each tile's first bin and its last. Tiles number their bins in turn.
layout(std430) writeonly buffer TileBins { uint bin_count, tile_bins[]; };
layout(std430) writeonly buffer Splitters { uvec2 splitters[]; };
layout(std430) writeonly buffer Totals { uint totals[]; };

uniform uint sample_count, spare_bins;  // the bins beyond one for each tile

uvec2 tile = gl_WorkGroupID.xy, grid = gl_NumWorkGroups.xy;
shared uint found;
shared uint partial_sums[2][32];  // many, so that few threads add to each

// Hold those of the first `count` samples that meet this tile, if they fit.
// Returns this thread's count of their pairs: in earlier tiles, and in all.
uvec2 collect(uint count, uint tile_level) {
    if (thread == 0u) found = 0u;
    barrier();
    uvec2 pairs = uvec2(0);
    for (uint n = thread; n < count; n += THREADS) {
        uvec4 it = samples[n];
        if (it.x == DROPPED) continue;
        uvec4 box = unpack_box(it.y) / STRIPS >> tile_level;
        uvec2 size = box.zw - box.xy + 1u;
        uvec2 before = clamp(tile, box.xy, box.zw + 1u) - box.xy;
        bvec2 within = lessThan(tile - box.xy, size);
        pairs.x += before.y * size.x + (within.y ? before.x : 0u);
        pairs.y += size.x * size.y;
        if (!all(within)) continue;
        uint place = atomicAdd(found, 1u);
        if (place < CAPACITY) held[place] = make_pair(it.x, it.z, uvec4(0));
    }
    return pairs;
}

void main() {
    uint tile_level = level;
    if (thread < 64u) partial_sums[thread / 32u][thread % 32u] = 0u;
    uvec2 pairs = collect(sample_count, tile_level);
    for (uint k = 0u; k < 2u; k++) {
        atomicAdd(partial_sums[k][thread % 32u], pairs[k]);
    }
    barrier();
    pairs = uvec2(0);
    for (uint n = 0u; n < 32u; n++) {
        pairs += uvec2(partial_sums[0][n], partial_sums[1][n]);
    }

    // A spare bin goes with every `apart`-th sampled pair, over all the tiles.
    uint apart = max(pairs.y / spare_bins + 1u, SAMPLES_A_BIN), count = found;
    uint number = tile.y * grid.x + tile.x;
    uint first = number + pairs.x / apart;
    uint last = number + (pairs.x + count) / apart;
    if (thread == 0u) {
        tile_bins[tile_number(tile)] = first | last << 16;
        if (tile == grid - 1u) bin_count = last + 1u;
    }
    for (uint bin = first + thread; bin <= last; bin += THREADS) {
        totals[bin] = 0u;  // for the next step to add to
    }
    if (first == last) return;

    // Which of too many samples are held is a race, so take fewer.
    for (uint used = sample_count; count > CAPACITY; count = found) {
        used = used * (CAPACITY * 7u / 8u) / count;
        barrier();
        collect(used, tile_level);
        barrier();
    }
    sort_held(count);
    for (uint n = thread; n < last - first; n += THREADS) {
        splitters[first + n] = held[(n + 1u) * count / (last - first + 1u)];
    }
}
