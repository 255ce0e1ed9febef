// The squared distance in sigmas from a splat's centre to the nearest point
// of a box, whose corners are offsets from that centre.
float box_distance_sq(vec3 to_sigmas, vec2 low_px, vec2 high_px) {
    float a = to_sigmas.x, b = to_sigmas.y, c = to_sigmas.z;
    // That point is on one of the two edges that face the centre.
    vec2 edge = clamp(vec2(0.0), low_px, high_px);
    float y = clamp(-a * b * edge.x / (b * b + c * c), low_px.y, high_px.y);
    float x = clamp(-b * edge.y / a, low_px.x, high_px.x);
    vec2 on_side = vec2(a * edge.x + b * y, c * y);
    vec2 on_end = vec2(a * x + b * edge.y, c * edge.y);
    return min(dot(on_side, on_side), dot(on_end, on_end));
}
