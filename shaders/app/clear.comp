#version 430 core
// Set a buffer's first words to 0.
layout(local_size_x = THREADS) in;
layout(std430) writeonly buffer Words { uint words[]; };

uniform uint word_count;

void main() {
    uint mine = gl_GlobalInvocationID.x, stride = gl_NumWorkGroups.x * THREADS;
    for (; mine < word_count; mine += stride) words[mine] = 0u;
}
