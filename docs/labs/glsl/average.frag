#version 330 core
// Shrinks a picture: each pixel is the mean of a square of its pixels.
uniform sampler2D picture;
uniform int samples;  // across that square

out vec4 layer;

void main() {
    ivec2 first = samples * ivec2(gl_FragCoord.xy);
    vec4 sum = vec4(0.0);
    for (int y = 0; y < samples; y++) {
        for (int x = 0; x < samples; x++) {
            sum += texelFetch(picture, first + ivec2(x, y), 0);
        }
    }
    layer = sum / float(samples * samples);
}
