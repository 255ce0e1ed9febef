// How many threads before this one have an item for the same bin? Each
// thread sets its own bit for the bin, and counts the bits below its own.
//
// To save shared memory, a bin's number is split into a low and a high part.
// The bin's bits are those that both parts have.
const uint WORDS = THREADS / 32u;

shared uint low_bits[WORDS][LOWS], high_bits[WORDS][HIGHS];

void clear_claims(uint me) {
    for (uint k = me % 32u; k < LOWS; k += 32u) low_bits[me / 32u][k] = 0u;
    high_bits[me / 32u][me % HIGHS] = 0u;
}

void claim(uint bin, uint me) {
    uint bit = 1u << me % 32u;
    atomicOr(low_bits[me / 32u][bin % LOWS], bit);
    if (HIGHS > 1u) atomicOr(high_bits[me / 32u][bin / LOWS], bit);
}

void unclaim(uint bin, uint me) {
    low_bits[me / 32u][bin % LOWS] = 0u;
    if (HIGHS > 1u) high_bits[me / 32u][bin / LOWS] = 0u;
}

uint claims(uint word, uint bin) {
    uint high = HIGHS > 1u ? high_bits[word][bin / LOWS] : ~0u;
    return low_bits[word][bin % LOWS] & high;
}

// region rank_in
uint rank_in(uint bin, uint me) {
    uint rank = bitCount(claims(me / 32u, bin) & ((1u << me % 32u) - 1u));
    for (uint word = 0u; word < WORDS - 1u; word++) {
        rank += bitCount(claims(word, bin)) * uint(word < me / 32u);
    }
    return rank;
}
// endregion rank_in
