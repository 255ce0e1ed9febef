// How many pairs the items make. If those would outgrow their buffer, the
// tiles are made larger.
layout(std430) CENSUS_ACCESS buffer Census {
    uint level;  // how many times the tiles' side is doubled
    uint extra_pairs[LEVELS];  // at each level, beyond one for each item
};
