// The blend's work. A job is one tile's list or, so that no long list holds up
// a frame, one segment of it. Segments are blended at the same time, each into
// a layer of its own, and the layers are then combined.
struct Job {
    uint tile_and_level;  // 16 bits each
    uint start, end;  // in words of 32 pairs: its first, and after its last
    uint layer;  // NO_LAYER for a whole list
};
struct Split { uint tile, first_layer, layer_count, unused; };

const uint NO_LAYER = 0xffffffffu;

layout(std430) PLAN_ACCESS buffer Plan {
    uint job_count, split_count, unused[2];
    Split splits[MAX_TILES];
    Job jobs[];
};
