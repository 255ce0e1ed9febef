#include "lib/sh_basis.glsl"

// region view_color
// The splat's k-th coefficient after the base colour. Each renderer keeps
// them in its own way, and so defines this for itself.
vec3 harmonic(int k);

// The colour seen along a direction, from `count` coefficients.
vec3 view_color(vec3 color, int count, vec3 direction) {
    mat4 basis = sh_basis(direction);
    for (int k = 1; k <= count; k++) {
        color += basis[k / 4][k % 4] * harmonic(k - 1);
    }
    return max(color, 0.0);
}
// endregion view_color
