#version 330 core
// Puts the two planes back together as one layer.
uniform sampler2D red_green, blue_alpha;

out vec4 layer;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    layer.rg = texelFetch(red_green, pixel, 0).rg;
    layer.ba = texelFetch(blue_alpha, pixel, 0).rg;
}
