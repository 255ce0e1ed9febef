// What the passes tell each other. Drawing reads none of it back.
layout(std430, binding = 0) buffer Frame {
    // (tile, splat) pairs beyond one a splat, by tile size
    uint pairs[LEVELS];
    uint needed_level;  // the first level whose pairs fit their buffer
    uint level;  // a copy of it, for the blend
    uint long_list;  // the length past which a list counts as long
    uint item_counts[];  // how many items each round of sorting is given
};

// An item is a key and a splat's index. This key means "leave it out".
const uint UNSEEN = 0xffffffffu;
