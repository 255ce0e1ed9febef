// Mesa interpolates `noperspective` wrongly in a triangle that it has clipped.
// So software GL gets a viewport far larger than the picture, and clips none.
#ifdef SOFTWARE
uniform float guard;  // the viewport's size, in pictures
#else
const float guard = 1.0;
#endif

// A triangle that would leave even that viewport is swapped for one round
// the picture. `corner` stays in the splat's own terms, so it paints the same.
vec2 inside_guard(vec2 corner, vec2 center, mat2 axes) {
#ifdef SOFTWARE
    vec2 extent = abs(center) + 2.0 * (abs(axes[0]) + abs(axes[1]));
    if (max(extent.x, extent.y) > guard) {
        return inverse(axes) * (sqrt(2.0) * corner - center);
    }
#endif
    return corner;
}
