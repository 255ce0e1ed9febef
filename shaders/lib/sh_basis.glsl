// region sh_basis
// The 16 harmonics of a unit vector, in file order, four to a column.
// Each constant makes its function's square sum to 1 over the sphere.
mat4 sh_basis(vec3 direction) {
    float x = direction.x, y = direction.y, z = direction.z;
    float xx = x * x, yy = y * y, zz = z * z;
    return mat4(
         0.28209479,                                   // band 0
        -0.48860251 * y,                               // band 1
         0.48860251 * z,
        -0.48860251 * x,
         1.09254843 * x * y,                           // band 2
        -1.09254843 * y * z,
         0.31539157 * (2.0 * zz - xx - yy),
        -1.09254843 * x * z,
         0.54627422 * (xx - yy),
        -0.59004359 * y * (3.0 * xx - yy),             // band 3
         2.89061144 * x * y * z,
        -0.45704580 * y * (4.0 * zz - xx - yy),
         0.37317633 * z * (2.0 * zz - 3.0 * xx - 3.0 * yy),
        -0.45704580 * x * (4.0 * zz - xx - yy),
         1.44530572 * z * (xx - yy),
        -0.59004359 * x * (xx - 3.0 * yy)
    );
}
// endregion sh_basis
