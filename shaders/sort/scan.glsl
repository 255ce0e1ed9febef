// An exclusive scan, in shared memory: each counter becomes the sum of those
// before it. Some threads take a few counters each, and stand in rows. Each
// adds up the threads before it in its row, and then the rows before its own.
const uint SCAN_ROW = 16u, SCAN_ROWS = 8u;
shared uint counters[COUNTERS];
shared uint thread_sums[SCAN_ROWS][SCAN_ROW], row_sums[SCAN_ROWS];

// For the first `count`. All threads call it, between two barriers.
void scan_counters(uint count) {
    uint thread = gl_LocalInvocationID.x, sum = 0u, before = 0u;
    uint row = thread / SCAN_ROW, column = thread % SCAN_ROW;
    uint each = (count - 1u) / (SCAN_ROWS * SCAN_ROW) + 1u;
    uint first = thread * each;
    if (row < SCAN_ROWS) {
        for (uint k = 0u; k < each; k++) {
            if (first + k < count) sum += counters[first + k];
        }
        thread_sums[row][column] = sum;
    }
    barrier();
    if (row < SCAN_ROWS) {
        for (uint k = 0u; k < SCAN_ROW; k++) {
            uint theirs = thread_sums[row][k];
            if (k < column) before += theirs;
        }
        if (column == SCAN_ROW - 1u) row_sums[row] = before + sum;
    }
    barrier();
    if (row < SCAN_ROWS) {
        for (uint k = 0u; k < SCAN_ROWS; k++) {
            uint theirs = row_sums[k];
            if (k < row) before += theirs;
        }
        for (uint k = 0u; k < each; k++) {
            if (first + k < count) {
                uint size = counters[first + k];
                counters[first + k] = before;
                before += size;
            }
        }
    }
}
