// Each strip has a mask, with a bit for each pair: does that splat's box meet
// the strip? A word holds the bits of 32 pairs in a row.
layout(std430) MASK_ACCESS buffer StripMasks { uint strip_masks[]; };

// The masks lie end to end, the vertical strips' first.
uvec2 mask_starts(uvec2 strips) {
    uint words = uint(strip_masks.length()) / (2u * STRIPS);
    return (strips + uvec2(0, STRIPS)) * words;
}
