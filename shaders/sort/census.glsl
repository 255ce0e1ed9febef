// If the pairs could outgrow their buffer, the tiles are made larger.
layout(std430) CENSUS_ACCESS buffer Census {
    uint level;  // how many times the tiles' side is doubled
    uint extra_pairs[LEVELS];  // at each level: see sort/submit.glsl
};
