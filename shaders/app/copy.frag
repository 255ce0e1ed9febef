#version 330 core
// Copies a picture, pixel for pixel.
uniform sampler2D picture;

in vec2 place;

out vec4 layer;

void main() {
    ivec2 texel = ivec2(place * vec2(textureSize(picture, 0)));
    layer = texelFetch(picture, texel, 0);
}
