// region box_sigma
// Half the width and height of the 1-sigma ellipse's box.
vec2 box_sigma(mat2 covariance) {
    return sqrt(vec2(covariance[0][0], covariance[1][1]));
}
// endregion box_sigma
