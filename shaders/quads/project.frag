#version 330 core
// Pass 1: each fragment projects one splat. m06 did it at all four corners.
#include "quads/splats.glsl"

void main() {
    store(my_footprint(), my_color());
}
