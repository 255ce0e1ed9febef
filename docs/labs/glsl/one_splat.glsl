// One splat's colour, from the textures that quads/splats.glsl reads.
#include "lib/view_color.glsl"

uniform sampler2D colors, harmonics;
uniform int stored_harmonics;
uniform ivec2 texel;  // which splat

const float PI = 3.14159265;

vec3 harmonic(int k) {
    ivec2 place = ivec2(texel.x * stored_harmonics + k, texel.y);
    return texelFetch(harmonics, place, 0).rgb;
}

vec3 color_along(vec3 direction, int count) {
    return view_color(texelFetch(colors, texel, 0).rgb, count, direction);
}

// A map of all directions, from 0 to 1 each way. For a file with -y up, yaw
// runs across it and pitch up it.
vec2 to_map(vec3 direction) {
    float yaw = atan(direction.x, -direction.z);
    return 0.5 + vec2(yaw / 2.0, asin(clamp(direction.y, -1.0, 1.0))) / PI;
}

vec3 from_map(vec2 place) {
    float yaw = 2.0 * PI * (place.x - 0.5), pitch = PI * (place.y - 0.5);
    return vec3(sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch));
}
