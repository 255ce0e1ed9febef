// One workgroup sorts the pairs in its shared memory. A few of them, the
// pivots, divide the rest into ranges, and each range is cut evenly into
// buckets. A pair's place is where its bucket starts, plus how many in that
// bucket are less.
const uint RANGE_BITS = 5u, RANGES = 1u << RANGE_BITS;
const uint BUCKETS = CAPACITY / 4u, BUCKETS_A_RANGE = BUCKETS / RANGES;
const uint COUNTERS = BUCKETS + 1u;  // the last one is where they all end
#include "sort/pair.glsl"
#include "sort/scan.glsl"
// Unrolled, a loop can keep its arrays in registers. Only NVIDIA's driver
// knows this line, and the others ignore it.
#pragma optionNV(unroll all)

layout(local_size_x = THREADS) in;
uint thread = gl_LocalInvocationID.x;

const uint EACH = CAPACITY / THREADS;
const uvec2 AFTER_ALL = uvec2(~0u);  // greater than any pair

shared uvec2 held[CAPACITY];
shared uvec2 pivots[RANGES + 1u];  // the first and the last bound all the pairs

// Take them from all along the pairs, and put them in order.
void choose_pivots(uint count) {
    uint used = min(count, RANGES - 1u);
    uint apart = max(count / RANGES, 1u) - 1u | 1u, rank = 0u;
    uvec2 pivot = held[thread * apart];
    for (uint n = 0u; n < RANGES - 1u; n++) {
        if (less(held[n * apart], pivot) && n < used) rank++;
    }
    if (thread < used) pivots[1u + rank] = pivot;
    else pivots[1u + thread] = AFTER_ALL;
}

// `high` less `low`, roughly. It never falls as `high` grows.
float gap(uvec2 low, uvec2 high) {
    uint borrow, fraction = usubBorrow(high.y, low.y, borrow) >> 9;
    return float(high.x - low.x - borrow) + float(fraction) * exp2(-23.0);
}

uint bucket_of(uvec2 pair) {
    uint range = 0u;  // by binary search
    for (uint k = 1u; k <= RANGE_BITS; k++) {
        if (!less(pair, pivots[range + (RANGES >> k)])) range += RANGES >> k;
    }
    uvec2 low = pivots[range];
    float width = gap(low, pivots[range + 1u]) + 1e-9;
    uint within = uint(gap(low, pair) * (float(BUCKETS_A_RANGE) / width));
    return range * BUCKETS_A_RANGE + min(within, BUCKETS_A_RANGE - 1u);
}

// Sort the first `count` of `held`. All threads call it, after a barrier.
void sort_held(uint count) {
    if (thread == 0u) {
        pivots[0] = uvec2(~0u, 0u), pivots[RANGES] = uvec2(0u, ~0u);
        counters[BUCKETS] = count;
    }
    for (uint n = thread; n < BUCKETS; n += THREADS) counters[n] = 0u;
    uvec2 mine[EACH], keys = uvec2(~0u, 0u);  // the least and the greatest
    bool real[EACH];
    for (uint k = 0u; k < EACH; k++) {
        real[k] = k * THREADS + thread < count;
        mine[k] = held[k * THREADS + thread];
        uint key = mine[k].x;
        if (real[k]) keys = uvec2(min(keys.x, key), max(keys.y, key));
    }
    barrier();
    if (real[0]) {
        atomicMin(pivots[0].x, keys.x), atomicMax(pivots[RANGES].x, keys.y);
    }
    if (thread < RANGES - 1u) choose_pivots(count);
    barrier();

    // A counting sort, into the buckets.
    uint buckets[EACH], places[EACH];
    for (uint k = 0u; k < EACH; k++) {
        if (real[k]) {
            buckets[k] = bucket_of(mine[k]);
            places[k] = atomicAdd(counters[buckets[k]], 1u);
        }
    }
    barrier();
    scan_counters(BUCKETS);
    barrier();
    for (uint k = 0u; k < EACH; k++) {
        if (real[k]) held[counters[buckets[k]] + places[k]] = mine[k];
    }
    barrier();

    for (uint k = 0u; k < EACH; k++) {
        if (real[k]) {
            uint n = counters[buckets[k]], end = counters[buckets[k] + 1u];
            for (places[k] = n; n < end; n++) {
                if (less(held[n], mine[k])) places[k]++;
            }
        }
    }
    barrier();
    for (uint k = 0u; k < EACH; k++) if (real[k]) held[places[k]] = mine[k];
    barrier();
}
