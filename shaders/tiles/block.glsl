// A workgroup of 32 threads and its block, a rectangle of BLOCK pixels.
// It takes the splats of its tile's list 32 at a time. Each thread tests one,
// and those that touch the block join a queue, for all the threads to blend.
#define PROJECTED_ACCESS readonly
#include "tiles/walk.glsl"
#include "lib/box_distance_sq.glsl"
#include "lib/splat_alpha.glsl"
#include "tiles/block_grid.glsl"
#include "tiles/projected.glsl"
#pragma optionNV(unroll all)  // see sort/in_workgroup.glsl

uniform uvec2 picture_size;

// A row of the block has ACROSS threads, and each takes every ACROSS-th pixel.
const uint ACROSS = 32u / BLOCK.y, PIXELS = BLOCK.x / ACROSS;
const vec2 MIDDLE = vec2(BLOCK - 1u) / 2.0;  // of the block
Job job;
uvec2 block, corner;  // which block it is, and its first pixel
float transmittance[PIXELS];  // for the including shader to keep up to date

uvec2 pixel_of(uint owner_lane, uint k) {
    return uvec2(owner_lane % ACROSS + k * ACROSS, owner_lane / ACROSS);
}

uvec2 my_pixel(uint k) { return pixel_of(lane, k); }

vec2 place_of(uvec2 pixel) { return vec2(pixel) - MIDDLE; }

bool in_picture(uint k) {
    return all(lessThan(corner + my_pixel(k), picture_size));
}

// Memory is slow to answer, so a splat's index is read two batches before it
// is needed, and its shape and paint one batch before.
Walk walk;
uint splat_now, splat_next;
uvec4 shape_now = uvec4(0), paint_now = uvec4(0);

void prefetch(uint splat) {
    splat_now = splat;
    if (splat != NO_SPLAT) {
        shape_now = shapes[splat], paint_now = paints[splat];
    }
}

void start_block() {
    uint level = job.tile_and_level >> 16;
    // In a large picture, and above level 0, a strip is several blocks wide.
    uvec2 strips = block >> findMSB(gl_NumWorkGroups.xy / STRIPS) >> level;
    walk = start_walk(job.start, job.end, strips % STRIPS);
    uint first = next_splat(walk);
    splat_next = next_splat(walk);
    prefetch(first);
}

// Whether a splat could still show in any pixel of the block.
bool any_unfinished() {
    float most = transmittance[0];
    for (uint k = 1u; k < PIXELS; k++) most = max(most, transmittance[k]);
    return ballot(most > MIN_TRANSMITTANCE) != 0u;
}

// The walk is two batches ahead.
bool splats_remain() { return walk.taken - 64u < walk.found; }

// A Gaussian halves each time that r * r grows by HALVING. So with offsets u
// and v in units of sqrt(HALVING) sigmas, and the right `faintness`,
//     alpha = MAX_ALPHA * exp2(-(u * u + v * v + faintness)),
// which spares a pixel two multiplications. Past MOST_HALVINGS, alpha is 0.
const float HALVING = 2.0 * log(2.0);
const float MOST_HALVINGS = log2(MAX_ALPHA / MIN_ALPHA);

// `alpha_share` is `splat_alpha` over MAX_ALPHA, in fewer instructions.
#if UNDERFLOWS
// This GPU's exp2 gives 0 for anything under 2^-126. Moving MIN_ALPHA there
// makes the cut-off free.
const float SHIFT = 126.0 - MOST_HALVINGS;
float alpha_share(float halvings) {
    return clamp(exp2(-halvings) * exp2(SHIFT), 0.0, 1.0);
}
#else
const float SHIFT = 0.0;
float alpha_share(float halvings) {
    return clamp(exp2(-halvings) * step(halvings, MOST_HALVINGS), 0.0, 1.0);
}
#endif

// Shared memory limits how many blocks a GPU works on at once, so the queue
// holds no more than it must.
shared vec4 queued_slopes[32];  // to_sigmas, and u in the block's middle
shared float queued_v[32];  // v there
shared vec4 queued_paints[32];  // colour and faintness

// The including shader defines it, to queue whatever else it needs.
void on_queued(uint position, uint splat, Projected it);

// Queues the next batch, and returns its length. Up to 32, the queue goes on
// with splats of alpha 0, so a loop may overshoot.
uint fill_queue() {
    uint splat = splat_now;
    Projected it = unpack_projected(shape_now, paint_now);
    prefetch(splat_next);
    splat_next = next_splat(walk);

    vec2 offset_px = vec2(corner) + (0.5 + MIDDLE) - it.center_px;
    vec3 slopes = it.to_sigmas / sqrt(HALVING);
    float faintness = log2(MAX_ALPHA) - log2(it.opacity);
    float nearest =
        box_distance_sq(slopes, offset_px - MIDDLE, offset_px + MIDDLE);
    bool touches = splat != NO_SPLAT && nearest + faintness <= MOST_HALVINGS;
    uint touching = ballot(touches);
    uint position = bitCount(touching & ((1u << lane) - 1u));
    if (!touches) position += 31u - lane, faintness = 2.0 * MOST_HALVINGS;

    queued_slopes[position] = vec4(slopes, dot(slopes.xy, offset_px));
    queued_v[position] = slopes.z * offset_px.y;
    vec3 color = bool(PAINT_DEPTH) ? vec3(it.depth) : it.color;
    queued_paints[position] = vec4(color, faintness + SHIFT);
    on_queued(position, splat, it);
    barrier();
    return bitCount(touching);
}

// From a queued splat's centre to a place in the block, as u and v.
vec2 queued_offset(uint position, vec2 place) {
    vec4 slopes = queued_slopes[position];
    return vec2(
        slopes.w + slopes.y * place.y + slopes.x * place.x,
        queued_v[position] + slopes.z * place.y
    );
}

float queued_share(uint position, uint k) {
    vec2 uv = queued_offset(position, place_of(my_pixel(k)));
    float faintness = queued_paints[position].a;
    return alpha_share(uv.x * uv.x + (uv.y * uv.y + faintness));
}

// The including shader defines it, to do `job` for this block.
void do_job();

// The jobs are longest first. A workgroup that takes several takes them there
// and back, so that the one with the longest job has the shortest next.
void main() {
    uint groups = gl_NumWorkGroups.z, turn = gl_WorkGroupID.z;
    for (uint first = 0u; first + turn < job_count; first += groups) {
        job = jobs[first + turn];
        turn = groups - 1u - turn;
        block = my_block(job.tile_and_level & 0xffffu);
        corner = block * BLOCK;
        if (all(lessThan(corner, picture_size))) do_job();
    }
}
