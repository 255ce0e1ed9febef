#version 330 core
// Projects one splat and takes the 0.3 away again, to show what it is for.
#include "quads/splats.glsl"

void main() {
    Footprint splat = my_footprint();
    splat.covariance -= mat2(BLUR_VARIANCE);
    store(splat, my_color());
}
