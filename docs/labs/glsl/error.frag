#version 330 core
// How far apart two pictures of one size are, magnified.
uniform sampler2D target;
uniform sampler2D current;
uniform float gain;

out vec4 layer;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 a = min(texelFetch(target, texel, 0).rgb, 1.0);
    vec3 b = min(texelFetch(current, texel, 0).rgb, 1.0);
    layer = vec4(gain * abs(a - b), 1.0);
}
