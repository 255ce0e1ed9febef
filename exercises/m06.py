"""m06: from a trainer's numbers to turned splats."""

import numpy as np

from exercises import canvas
from exercises.challenges.m06 import TASK as CHALLENGE
from exercises.inputs import uniform
from exercises.task import (
    NUMPY,
    Exercise,
    Mistake,
    Task,
    each,
    known,
    unpictured,
)
from shared import activation
from shared.arrays import Floats, Indices, unit
from shared.blending import MAX_ALPHA, MIN_ALPHA, gaussian, splat_alpha
from shared.covariance import screen_covariance
from shared.ellipse import ellipse_axes
from shared.projection import clip_to_px, project_axis, to_clip
from shared.quaternion import rotation_matrix, splat_axes, turn
from shared.scenes.orbit import Orbit, Z
from shared.sorting import back_to_front, view_depth

CAMERA = Orbit(yaw=15, pitch=8, distance=3.4).camera(canvas.SIZE)
# A flower: a tiny capture, in the raw numbers that a trainer would store.
HEAD = np.array([0.0, 0.45, 0.0])
PETAL = (0.2, 0.07, 0.02)
PINK, YELLOW, GREEN = (0.95, 0.4, 0.6), (1.0, 0.8, 0.2), (0.3, 0.7, 0.3)
# Trainers leave their quaternions at any length.
QUATERNION_LENGTH = 1.35

# Centre, scales, degrees about z, colour and opacity.
PETALS = [
    (HEAD + rotation_matrix(turn(Z, d)) @ (0.55, 0, 0), PETAL, d, PINK, 0.95)
    for d in range(10, 360, 45)
]
REST = [
    ((0, 0.45, 0.25), (0.12, 0.12, 0.05), 0, YELLOW, 0.98),
    ((0.03, -0.6, -0.25), (0.42, 0.025, 0.025), 94, GREEN, 0.95),
    ((0.42, -0.8, -0.1), (0.2, 0.06, 0.02), 35, GREEN, 0.8),
    ((-0.35, -0.95, -0.1), (0.2, 0.06, 0.02), 150, GREEN, 0.45),
    # Too faint for the trainer to draw, so nothing kept its colour in check.
    ((1.1, -0.1, -0.5), (0.35, 0.25, 0.25), 20, (40, 50, 90), 0.003),
]
CENTERS, SCALES, DEGREES, COLORS, OPACITIES = (
    np.array(column) for column in zip(*PETALS, *REST, strict=True)
)

LOG_SCALES = activation.stored_scale(SCALES)
QUATERNIONS = QUATERNION_LENGTH * np.array([turn(Z, d) for d in DEGREES])
LOGITS = activation.stored_opacity(OPACITIES)
F_DC = activation.stored_color(COLORS)
UNTURNED = 1e-3  # what float32 may leave of a covariance entry that is 0


def picture() -> Floats:
    # Not as Splats, which would mend a quaternion of the wrong length.
    matrix, viewport = CAMERA.view_projection, CAMERA.viewport
    order = back_to_front(view_depth(CENTERS, CAMERA.view))
    axes = splat_axes(
        activation.activate_rotation(QUATERNIONS[order]),
        activation.activate_scale(LOG_SCALES[order]),
    )
    opacities = activation.activate_opacity(LOGITS[order])
    colors = np.maximum(activation.activate_color(F_DC[order]), 0)
    center_clip = to_clip(CENTERS[order], matrix)
    axes_px = project_axis(center_clip[:, None], axes, matrix, viewport)

    def shade(quad: Indices, offset: Floats) -> Floats:
        return splat_alpha(opacities[quad], (offset**2).sum(axis=-1))

    paper, center_px = canvas.blank(), clip_to_px(center_clip, viewport)
    quads_px = ellipse_axes(screen_covariance(axes_px))
    canvas.draw_quads(paper, center_px, quads_px, colors, shade)
    return canvas.finished(paper)


def no_exp(log_scale: Floats) -> Floats:
    return log_scale


def no_sigmoid(logit: Floats) -> Floats:
    return logit


def sigmoid_reversed(logit: Floats) -> Floats:
    return activation.activate_opacity(-logit)


def not_normalised(quaternion: Floats) -> Floats:
    return quaternion


def no_half(f_dc: Floats) -> Floats:
    return activation.activate_color(f_dc) - 0.5


def no_sh_dc(f_dc: Floats) -> Floats:
    return activation.activate_color(f_dc / activation.SH_DC)


def xyzw(rotation: Floats) -> Floats:
    return rotation_matrix(np.roll(rotation, 1, axis=-1))


def transposed(rotation: Floats) -> Floats:
    return rotation_matrix(rotation).mT


def scaled_last(rotation: Floats, scale: Floats) -> Floats:
    return rotation_matrix(rotation).mT * scale[..., None, :]


def is_unturned(axes: Floats, _rotation: Floats, scale: Floats) -> bool:
    """S R and the transpose of R S both have the covariance S S."""
    return np.allclose(axes.T @ axes, np.diag(scale**2), atol=UNTURNED)


def no_cut(opacity: Floats, distance_sq: Floats) -> Floats:
    return np.minimum(opacity * gaussian(distance_sq), MAX_ALPHA)


def either_sign(rotation: Floats, _quaternion: Floats) -> tuple[Floats]:
    return (rotation[..., :, None] * rotation[..., None, :],)


def clipped(f_dc: Floats) -> Floats:
    return activation.activate_color(f_dc).clip(0, 1)


def opacity_capped(opacity: Floats, distance_sq: Floats) -> Floats:
    return splat_alpha(np.minimum(opacity, MAX_ALPHA), distance_sq)


def no_cap(opacity: Floats, distance_sq: Floats) -> Floats:
    drawn = splat_alpha(opacity, distance_sq) > 0
    return opacity * gaussian(distance_sq) * drawn


def floor_for_cut(opacity: Floats, distance_sq: Floats) -> Floats:
    return np.maximum(splat_alpha(opacity, distance_sq), MIN_ALPHA)


QUATERNIONS = uniform(4, -2, 2, 4)
EASY_TURN = [(0.8, 0.2, -0.4, 0.4)]
# Plain; capped; opaque but not capped; and on each side of the cut.
ALPHAS = each(
    [0.5, 1.0, 1.0, 0.1, 0.1, 0.0039, 0.004], [2.0, 0, 1, 8, 6, 0, 0]
)

EXERCISE = Exercise(
    "m06",
    [
        Task(
            activation.activate_scale,
            each([(0.0, -1.0, 2.0)]) + each(uniform(5, -8, 1, 3)),
            known(no_exp),
            sides=(NUMPY,),
        ),
        Task(
            activation.activate_opacity,
            each([2.0, 0.0]) + each(uniform(6, -7, 9)),
            known(no_sigmoid, sigmoid_reversed),
            sides=(NUMPY,),
        ),
        Task(
            activation.activate_rotation,
            each([(4.0, 1.0, -2.0, 2.0)]) + each(QUATERNIONS),
            known(not_normalised),
            sides=(NUMPY,),
            meaning=either_sign,
        ),
        Task(
            activation.activate_color,
            each([(0.0, 1.0, -1.0)]) + each(uniform(7, -3, 3, 3)),
            known(no_half, no_sh_dc) + unpictured(clipped),
            sides=(NUMPY,),
        ),
        Task(
            rotation_matrix,
            each(EASY_TURN) + each(unit(QUATERNIONS)),
            known(xyzw, transposed),
            matrices=("return",),
        ),
        Task(
            splat_axes,
            each(EASY_TURN, [(1.0, 2.0, 10.0)])
            + each(unit(QUATERNIONS), uniform(8, 0.1, 2, 3)),
            [Mistake(scaled_last, is_unturned)],
        ),
        Task(
            splat_alpha,
            ALPHAS + each(uniform(9, 0, 1), uniform(10, 0, 12)),
            known(no_cut) + unpictured(opacity_capped, no_cap, floor_for_cut),
        ),
        CHALLENGE,
    ],
    picture,
)
