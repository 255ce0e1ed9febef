// region on_screen
// Whether a box of half size box_px meets the picture.
bool on_screen(vec2 center_px, vec2 box_px, vec2 viewport) {
    vec2 gap_px = abs(center_px - viewport / 2.0) - viewport / 2.0;
    return all(lessThan(gap_px, box_px));
}
// endregion on_screen
