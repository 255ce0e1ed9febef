// For the shader that makes the sort's items, with a thread for each. All of
// its threads call `start_submitting` and `finish_submitting`, and those that
// have an item call `submit` in between. The sort trusts what it is given:
// every item is submitted, with a box that lies inside the grid.
#define CENSUS_ACCESS
#include "sort/census.glsl"
#include "tiles/grid.glsl"

layout(std430) writeonly buffer Items { uvec2 items[]; };
layout(std430) writeonly buffer Samples { uvec4 samples[]; };
layout(std430) writeonly buffer NextCensus { uint next_census[]; };

uniform uint item_count, most_pairs;
uniform uint sample_shift, sample_count, sample_stride;

shared uint our_extra_pairs[LEVELS];

void start_submitting() {
    uint k = gl_LocalInvocationID.x;
    // The next frame's counts must start at 0. Here that costs no dispatch.
    if (gl_GlobalInvocationID.x <= LEVELS) next_census[k] = 0u;
    if (k < LEVELS) our_extra_pairs[k] = 0u;
    barrier();
}

// One item in each run of 2^sample_shift is also a sample. They are shuffled,
// so that the first few come from all over the scene.
void take_sample(uint index, uvec2 item) {
    uint run = index >> sample_shift;
    uint chosen = run * 2654435769u >> 32u - sample_shift;  // a cheap hash
    if (index == (run << sample_shift) + chosen && run < sample_count) {
        samples[run * sample_stride % sample_count] = uvec4(item, index, 0u);
    }
}

// `item` is a key and a packed box. With the key DROPPED, it is left out.
void submit(uint index, uvec2 item) {
    items[index] = item;
    take_sample(index, item);
    if (item.x == DROPPED) return;
    uvec4 tiles = unpack_box(item.y) / STRIPS;
    for (uint k = 0u; tiles.xy != tiles.zw; k++, tiles >>= 1) {
        atomicAdd(our_extra_pairs[k], box_area(tiles) - 1u);
    }
}

void finish_submitting() {
    uint k = gl_LocalInvocationID.x;
    barrier();
    if (k < LEVELS && our_extra_pairs[k] > 0u) {
        uint ours = our_extra_pairs[k];
        uint total = atomicAdd(extra_pairs[k], ours) + ours;
        if (total > most_pairs - item_count) atomicMax(level, k + 1u);
    }
}
