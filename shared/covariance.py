"""A splat's shape on the screen, as a 2 x 2 covariance in pixels squared."""

import numpy as np

from shared.arrays import Floats

# region screen_covariance
# The trainers add this much blur, in pixels squared, so that no splat can
# slip between pixel centres. Captures are fitted with it and need it.
BLUR_VARIANCE = 0.3


def screen_covariance(axes_px: Floats) -> Floats:
    """The covariance (..., 2, 2) of three projected axes (..., 3, 2)."""
    outer_products = axes_px[..., :, None] * axes_px[..., None, :]
    return outer_products.sum(axis=-3) + BLUR_VARIANCE * np.eye(2)
    # endregion screen_covariance


# region screen_covariance_backward
def screen_covariance_backward(
    axes_px: Floats, d_covariance: Floats
) -> Floats:
    """`d_axes_px` (..., 3, 2), for a symmetric `d_covariance` (..., 2, 2)."""
    return 2 * axes_px @ d_covariance
    # endregion screen_covariance_backward


# region to_conic
def to_conic(covariance: Floats) -> Floats:
    """The inverse (..., 2, 2) of a covariance (..., 2, 2)."""
    a, b = covariance[..., 0, 0], covariance[..., 0, 1]
    c = covariance[..., 1, 1]
    conic = np.stack([c, -b, -b, a], axis=-1) / (a * c - b * b)[..., None]
    return conic.reshape(covariance.shape)
    # endregion to_conic


# region to_conic_backward
def to_conic_backward(conic: Floats, d_conic: Floats) -> Floats:
    """`d_covariance` (..., 2, 2), given the conic that came out."""
    return -conic @ d_conic @ conic
    # endregion to_conic_backward


# region mahalanobis_sq
def mahalanobis_sq(offset_px: Floats, conic: Floats) -> Floats:
    """An offset's (..., 2) squared length (...), measured in sigmas."""
    x, y = offset_px[..., 0], offset_px[..., 1]
    a, b, c = conic[..., 0, 0], conic[..., 0, 1], conic[..., 1, 1]
    return a * x * x + 2 * b * x * y + c * y * y
    # endregion mahalanobis_sq


# region mahalanobis_sq_backward
def mahalanobis_sq_backward(
    offset_px: Floats, conic: Floats, d_distance_sq: Floats
) -> tuple[Floats, Floats]:
    """`d_offset_px` (..., 2) and `d_conic` (..., 2, 2)."""
    pull = offset_px * d_distance_sq[..., None]
    d_offset_px = 2 * np.einsum("...ij,...j->...i", conic, pull)
    return d_offset_px, pull[..., :, None] * offset_px[..., None, :]
    # endregion mahalanobis_sq_backward


# region box_sigma
def box_sigma(covariance: Floats) -> Floats:
    """Half the width and height (..., 2) of the 1-sigma ellipse's box."""
    return np.sqrt(np.diagonal(covariance, axis1=-2, axis2=-1))
    # endregion box_sigma
