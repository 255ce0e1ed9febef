// How many threads of this crew, before this one, have an item for the same
// bin? Each thread sets its own bit for the bin, and counts the bits below.
//
// An item's bins make a box. So it is enough to keep bits for each column of
// bins and for each row: a bin's are those that its column and row both have.
const uint BIN_ROWS = BINS / 32u;
shared uint column_bits[CREWS][32], row_bits[CREWS][BIN_ROWS];

void clear_claims() {
    column_bits[crew][lane] = 0u;
    if (lane < BIN_ROWS) row_bits[crew][lane] = 0u;
}

// region rank_in
void claim(uvec4 box) {
    uint my_bit = 1u << lane, x = box.x, y = box.y;
    do atomicOr(column_bits[crew][x], my_bit); while (x++ != box.z);
    do atomicOr(row_bits[crew][y], my_bit); while (y++ != box.w);
}

uint rank_in(uint bin) {
    uint claims = column_bits[crew][bin % 32u] & row_bits[crew][bin / 32u];
    return bitCount(claims & ((1u << lane) - 1u));
}
// endregion rank_in
