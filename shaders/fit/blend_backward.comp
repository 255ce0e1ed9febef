#version 430 core
// From the pixels' gradient to each splat's sums. A block takes its splats a
// few at a time, in two phases. First each thread follows its own pixels
// through them, as the blend did. Then the threads swap roles: several share
// each splat, and add up what the block's pixels say about it.
#include "tiles/block.glsl"
#include "lib/over_backward.glsl"
#include "lib/splat_alpha_backward.glsl"
#include "fit/sums.glsl"

layout(std430) readonly buffer Layers { vec4 layers[]; };
layout(std430) readonly buffer PixelGradients { vec4 pixel_gradients[]; };
layout(std430) buffer Sums { int sums[]; };

// How many blocks a GPU works on at once is set by their shared memory. So one
// small array serves twice: for each pixel's g and w (see sums.glsl) as two
// half floats, and then for each thread's partial sums.
const uint BLOCK_PIXELS = 32u * PIXELS, THREADS_A_SPLAT = 32u / AT_ONCE;
// With this padding, threads that read together use different memory banks,
// the parts of shared memory that can each answer one read at a time.
const uint ROW = BLOCK_PIXELS + THREADS_A_SPLAT, USED_SUMS = SUM_COUNT - 1u;
shared uint exchange[max(AT_ONCE * ROW, 32u * USED_SUMS)];
shared uint queued_splats[32];

vec3 d_pixels[PIXELS];
float behind[PIXELS];  // what is still to be blended, dotted with d_pixel
// The gradient at the pixels that this thread adds up in the second phase.
vec3 d_summed[BLOCK_PIXELS / THREADS_A_SPLAT];

void on_queued(uint position, uint splat, Projected it) {
    queued_splats[position] = splat;
}

vec4 gradient_at(uvec2 place) {
    uvec2 pixel = min(corner + place, picture_size - 1u);
    return pixel_gradients[pixel.y * picture_size.x + pixel.x];
}

// The i-th pixel that this thread adds up: its number, and its place.
uint summed(uint i) { return i * THREADS_A_SPLAT + lane % THREADS_A_SPLAT; }
uvec2 summed_place(uint i) {
    return pixel_of(summed(i) % 32u, summed(i) / 32u);
}

void start_pixel(uint k) {
    vec4 gradient = gradient_at(my_pixel(k));
    vec4 in_front = vec4(0.0, 0.0, 0.0, 1.0);  // of this segment of the list
    if (job.layer != NO_LAYER) {
        in_front = layers[layer_index(job.layer, my_pixel(k))];
    }
    if (!in_picture(k)) gradient = in_front = vec4(0.0);
    d_pixels[k] = gradient.rgb;
    transmittance[k] = in_front.a;
    behind[k] = gradient.a - dot(in_front.rgb, gradient.rgb);
}

void follow_pixels(uint position, uint row) {
    for (uint k = 0u; k < PIXELS; k++) {
        float alpha = MAX_ALPHA * queued_share(position, k);
        float shade = dot(queued_paints[position].rgb, d_pixels[k]);
        float weight = alpha * transmittance[k];
        behind[k] -= weight * shade;
        float d_alpha =
            over_backward(alpha, transmittance[k], shade, behind[k]);
        transmittance[k] -= weight;
        float g = splat_alpha_backward(1.0, alpha, d_alpha).x;
        exchange[row * ROW + 32u * k + lane] = packHalf2x16(vec2(g, weight));
    }
}

void sum_over_pixels(uint first) {
    uint row = lane / THREADS_A_SPLAT;
    vec4 linear = vec4(0.0), color = vec4(0.0);
    vec3 square = vec3(0.0);
    for (uint i = 0u; i < uint(d_summed.length()); i++) {
        vec2 term = unpackHalf2x16(exchange[row * ROW + summed(i)]);
        vec2 uv = queued_offset(first + row, place_of(summed_place(i)));
        vec2 pull = term.x * uv;
        linear += vec4(term.x, pull, abs(term.x));
        square += pull.xxy * uv.xyy;
        color += term.y * vec4(d_summed[i], 1.0);
    }
    linear.yz *= sqrt(HALVING), square *= HALVING;  // to sigmas
    barrier();
    uint mine = lane * USED_SUMS;
    for (uint k = 0u; k < 4u; k++) {
        exchange[mine + k] = floatBitsToUint(color[k]);
        exchange[mine + k + 4u] = floatBitsToUint(linear[k]);
        if (k < 3u) exchange[mine + k + 8u] = floatBitsToUint(square[k]);
    }
}

// Neighbouring threads add to neighbouring words, which memory takes at once.
void add_to_sums(uint first, uint count) {
    for (uint step = 0u; step < AT_ONCE * USED_SUMS; step += 32u) {
        uint row = (step + lane) / USED_SUMS, k = (step + lane) % USED_SUMS;
        if (row < AT_ONCE && first + row < count) {
            float sum = 0.0;
            for (uint n = 0u; n < THREADS_A_SPLAT; n++) {
                uint thread = row * THREADS_A_SPLAT + n;
                sum += uintBitsToFloat(exchange[thread * USED_SUMS + k]);
            }
            vec3 to_sigmas = queued_slopes[first + row].xyz * sqrt(HALVING);
            sum *= fixed_point_one(to_sigmas, picture_size);
            int steps = int(roundEven(sum));
            uint splat = queued_splats[first + row];
            if (steps != 0) atomicAdd(sums[splat * SUM_COUNT + k], steps);
        }
    }
}

void follow_list() {
    for (uint i = 0u; i < uint(d_summed.length()); i++) {
        d_summed[i] = gradient_at(summed_place(i)).rgb;
    }
    start_block();
    while (splats_remain()) {
        if (!any_unfinished()) break;
        uint count = fill_queue();
        for (uint first = 0u; first < count; first += AT_ONCE) {
            for (uint row = 0u; row < AT_ONCE; row++) {
                follow_pixels(first + row, row);
            }
            barrier();
            sum_over_pixels(first);
            barrier();
            add_to_sums(first, count);
            barrier();
        }
        barrier();
    }
}

void do_job() {
    for (uint k = 0u; k < PIXELS; k++) start_pixel(k);
    // Earlier segments may hide all of this one.
    if (any_unfinished() && job.start < job.end) follow_list();
}
