#version 430 core
// One workgroup turns the lists into jobs, with a thread for each tile. Long
// jobs go first, since one that started last would still be running when the
// rest of the GPU had nothing left to do. Any order draws the same picture.
#define PLAN_ACCESS writeonly
#define CENSUS_ACCESS readonly
layout(local_size_x = MAX_TILES) in;
#include "tiles/grid.glsl"
#include "sort/census.glsl"
#include "tiles/plan.glsl"

layout(std430) readonly buffer TileBins { uint bin_count, tile_bins[]; };
layout(std430) readonly buffer Spans { uvec2 spans[]; };

uniform uvec2 grid;  // the picture's columns and rows of tiles
uniform uint most_layers;

// Jobs are grouped by the logarithm of their length.
const uint CLASSES = 48u;
const float CLASSES_A_DOUBLING = 4.0;
shared uint class_sizes[CLASSES], words_in_all, layers_taken, splits_made;

void main() {
    uint tile = gl_LocalInvocationID.x;
    if (tile < CLASSES) class_sizes[tile] = 0u;
    if (tile == 0u) words_in_all = layers_taken = splits_made = 0u;
    // Above level 0, several of these tiles share one list.
    bool inside = all(lessThan(tile_at(tile), grid));
    uint ends = tile_bins[inside ? tile_number(tile_at(tile) >> level) : 0u];
    uvec2 last_bin = spans[ends >> 16];
    uint start = spans[ends & 0xffffu].x / 32u;
    uint size = inside ? (last_bin.x + last_bin.y + 31u) / 32u - start : 0u;
    barrier();

    atomicAdd(words_in_all, size);
    barrier();
    // A segment cannot stop early for what hides it, so only the lists that
    // have a large share of all the pairs are split. Each can leave one
    // segment partly filled, and with that allowed for, the layers suffice.
    uint full_layers = most_layers - min(SPLIT_SHARE, most_layers / 2u);
    uint longest = max(words_in_all / full_layers + 1u, MIN_SEGMENT / 32u);
    bool whole = size <= words_in_all / SPLIT_SHARE + 1u;
    if (whole) longest = max(size, 1u);
    uint segments = inside ? max((size + longest - 1u) / longest, 1u) : 0u;
    uint each = (size + segments - 1u) / max(segments, 1u);
    uint my_class = uint(CLASSES_A_DOUBLING * log2(float(each + 1u)));
    my_class = min(my_class, CLASSES - 1u);
    uint position = atomicAdd(class_sizes[my_class], segments);
    uint layer = NO_LAYER;
    if (segments > 1u) {
        layer = atomicAdd(layers_taken, segments);
        splits[atomicAdd(splits_made, 1u)] = Split(tile, layer, segments, 0u);
    }
    barrier();

    uint total = 0u;
    for (uint k = 0u; k < CLASSES; k++) {
        total += class_sizes[k];
        if (k > my_class) position += class_sizes[k];
    }
    for (uint k = 0u; k < segments; k++) {
        uint first = min(k * each, size), last = min(first + each, size);
        jobs[position + k] =
            Job(tile | level << 16, start + first, start + last, layer + k);
    }
    if (tile == 0u) job_count = total, split_count = splits_made;
}
