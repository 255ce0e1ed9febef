// Which block a workgroup has, in the blend and in whatever follows it.
#define PLAN_ACCESS readonly
#include "tiles/grid.glsl"
#include "tiles/plan.glsl"

const uvec2 BLOCK = uvec2(BLOCK_WIDTH, BLOCK_HEIGHT);

// A dispatch is a tile's blocks across, its blocks up, and some number of jobs.
// Only the GPU knows how many jobs there are, so a workgroup may take several.
uvec2 my_block(uint tile) {
    return gl_WorkGroupID.xy + gl_NumWorkGroups.xy * tile_at(tile);
}

// Where a pixel of this workgroup's block is, among the layers' pixels.
uint layer_index(uint layer, uvec2 pixel) {
    uint row = layer * gl_NumWorkGroups.y + gl_WorkGroupID.y;
    uint block = row * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    return (block * BLOCK.y + pixel.y) * BLOCK.x + pixel.x;
}
