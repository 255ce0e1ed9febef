"""Between the numbers that a trainer stores and the ones that we draw.

A trainer's steps may take a number anywhere, so it stores each value in a
form where every number is legal. An activation maps that to its meaning.
"""

import numpy as np

from shared.arrays import Floats

# The constant spherical harmonic, 1 / (2 sqrt(pi)).
SH_DC = 0.28209479177387814


# region activate_scale
def activate_scale(log_scale: Floats) -> Floats:
    """Any numbers (..., 3) to positive lengths."""
    return np.exp(log_scale)
    # endregion activate_scale


# region activate_opacity
def activate_opacity(logit: Floats) -> Floats:
    """Any number (...) to 0..1: the sigmoid."""
    return 1 / (1 + np.exp(-logit))
    # endregion activate_opacity


# region activate_rotation
def activate_rotation(quaternion: Floats) -> Floats:
    """Any four numbers (..., 4) to a unit quaternion."""
    length = np.sqrt(np.einsum("...i,...i", quaternion, quaternion))
    return quaternion / length[..., None]
    # endregion activate_rotation


# region activate_color
def activate_color(f_dc: Floats) -> Floats:
    """The first SH coefficient (..., 3) to the base colour."""
    return 0.5 + SH_DC * f_dc
    # endregion activate_color


def stored_scale(scale: Floats) -> Floats:
    """Undo `activate_scale`, keeping a flat splat's 0 finite."""
    return np.log(np.maximum(scale, np.finfo(np.float32).tiny))


def stored_opacity(opacity: Floats) -> Floats:
    """Undo `activate_opacity`, keeping 0 and 1 finite."""
    step = np.finfo(np.float32).eps
    opacity = np.clip(opacity, step, 1 - step)
    return np.log(opacity / (1 - opacity))


def stored_color(color: Floats) -> Floats:
    """Undo `activate_color`."""
    return (color - 0.5) / SH_DC
