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


# region to_conic
def to_conic(covariance: Floats) -> Floats:
    """The inverse (..., 2, 2) of a covariance (..., 2, 2)."""
    a, b = covariance[..., 0, 0], covariance[..., 0, 1]
    c = covariance[..., 1, 1]
    conic = np.stack([c, -b, -b, a], axis=-1) / (a * c - b * b)[..., None]
    return conic.reshape(covariance.shape)
    # endregion to_conic


# region mahalanobis_sq
def mahalanobis_sq(offset_px: Floats, conic: Floats) -> Floats:
    """An offset's (..., 2) squared length (...), measured in sigmas."""
    x, y = offset_px[..., 0], offset_px[..., 1]
    a, b, c = conic[..., 0, 0], conic[..., 0, 1], conic[..., 1, 1]
    return a * x * x + 2 * b * x * y + c * y * y
    # endregion mahalanobis_sq


# region box_sigma
def box_sigma(covariance: Floats) -> Floats:
    """Half the width and height (..., 2) of the 1-sigma ellipse's box."""
    return np.sqrt(np.diagonal(covariance, axis1=-2, axis2=-1))
    # endregion box_sigma
