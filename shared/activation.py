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


# region activate_scale_backward
def activate_scale_backward(scale: Floats, d_scale: Floats) -> Floats:
    """`d_log_scale` (..., 3), given the scale that came out."""
    return d_scale * scale
    # endregion activate_scale_backward


# region activate_opacity
def activate_opacity(logit: Floats) -> Floats:
    """Any number (...) to 0..1: the sigmoid."""
    return 1 / (1 + np.exp(-logit))
    # endregion activate_opacity


# region activate_opacity_backward
def activate_opacity_backward(opacity: Floats, d_opacity: Floats) -> Floats:
    """`d_logit` (...), given the opacity that came out."""
    return d_opacity * opacity * (1 - opacity)
    # endregion activate_opacity_backward


# region activate_rotation
def activate_rotation(quaternion: Floats) -> Floats:
    """Any four numbers (..., 4) to a unit quaternion."""
    length = np.sqrt(np.einsum("...i,...i", quaternion, quaternion))
    return quaternion / length[..., None]
    # endregion activate_rotation


# region activate_rotation_backward
def activate_rotation_backward(quaternion: Floats, d_unit: Floats) -> Floats:
    """`d_quaternion` (..., 4). A change of length alone changes nothing."""
    length = np.sqrt(np.vecdot(quaternion, quaternion))[..., None]
    unit = quaternion / length
    return (d_unit - unit * np.vecdot(unit, d_unit)[..., None]) / length
    # endregion activate_rotation_backward


# region activate_color
def activate_color(f_dc: Floats) -> Floats:
    """The first SH coefficient (..., 3) to the base colour."""
    return 0.5 + SH_DC * f_dc
    # endregion activate_color


# region activate_color_backward
def activate_color_backward(d_color: Floats) -> Floats:
    """`d_f_dc` (..., 3)."""
    return SH_DC * d_color
    # endregion activate_color_backward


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
