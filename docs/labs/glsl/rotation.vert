#version 330 core
// Reads back a quaternion's matrix, in the order in which it is printed.
#include "lib/rotation_matrix.glsl"

in vec4 rotation;

out mat3 by_rows;

void main() {
    by_rows = transpose(rotation_matrix(rotation));
}
