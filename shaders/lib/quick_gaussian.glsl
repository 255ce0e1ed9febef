// A CPU has no instruction for exp, and software GL waits on a long recipe
// for it at every pixel. This is a short one, for the distances that count.

const float FARTHEST_SQ = 12.0;  // no splat reaches this far
// A least-squares cubic for the Gaussian's eighth root, which is nearly
// straight. Its eighth power is off by less than a tenth of an 8-bit step.
const vec4 CUBIC = vec4(1.0, -6.242693e-2, 1.902348e-3, -3.072425e-5);

float quick_gaussian(float distance_sq) {
    float x = min(distance_sq, FARTHEST_SQ);
    float root = CUBIC[0] + CUBIC[1] * x + x * x * (CUBIC[2] + CUBIC[3] * x);
    root *= root;
    root *= root;
    return root * root;
}
