// For each of a tile's 16 strips, a bit for each pair: does it meet the strip?
layout(std430, binding = 2) buffer Strips { uint strip_words[]; };

// Where a strip's bits for the pairs from 32 * word on are. A block reads 32
// such words at once, so those lie together.
uint strip_at(uint strip, uint word) {
    return (word / 32u * 16u + strip) * 32u + word % 32u;
}
