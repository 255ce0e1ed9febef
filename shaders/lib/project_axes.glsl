#include "lib/project_axis.glsl"

// region project_axes
// All three axes of a splat. NumPy needs no twin of this: it broadcasts.
mat3x2 project_axes(
    vec4 center_clip, mat3 axes, mat4 view_projection, vec2 viewport
) {
    return mat3x2(
        project_axis(center_clip, axes[0], view_projection, viewport),
        project_axis(center_clip, axes[1], view_projection, viewport),
        project_axis(center_clip, axes[2], view_projection, viewport)
    );
}
// endregion project_axes
