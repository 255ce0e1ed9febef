// One round of sorting deals items into bins and keeps their order. The
// rounds differ only in which bins an item goes to, and in its key after.
//
// FOR_EACH_BIN(turn, step) runs `step` on a crew's items for one turn. In it,
// `item` goes to `bin`, and `owner` is the lane that holds that item.
#include "tiles/stretch.glsl"
#if ROUND < TILES
#include "tiles/digit_bins.glsl"
#else
#include "tiles/tile_bins.glsl"
#endif
