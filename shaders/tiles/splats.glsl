// This thread's splat, whichever form it is kept in. Each form defines
// my_center, my_scale, my_rotation and my_opacity, to call after load_splat,
// and my_color and harmonic(k), to call after load_harmonics.
#include "lib/activate_scale.glsl"
#include "lib/activate_rotation.glsl"
#include "lib/activate_opacity.glsl"
#include "lib/activate_color.glsl"
#include "lib/center_at.glsl"
#include "lib/rotation_at.glsl"
#include "lib/opacity_at.glsl"
#pragma optionNV(unroll all)  // see sort/in_workgroup.glsl

uniform uint first_splat, splat_count;  // of the batch that is bound

#if PACKED
#include "tiles/packed_splats.glsl"
#else
#include "tiles/stored_splats.glsl"
#endif
