"""m11: the way back from a pixel to a splat's place and shape on screen."""

import numpy as np

from exercises import canvas, inputs
from exercises.challenges.m11 import TASKS as CHALLENGES
from exercises.inputs import Row, ellipses, uniform
from exercises.task import NUMPY, Exercise, Task, each, known, unpictured
from shared.arrays import Floats, Indices
from shared.blending import over_backward, splat_alpha_backward
from shared.covariance import (
    mahalanobis_sq_backward,
    screen_covariance,
    screen_covariance_backward,
    to_conic,
    to_conic_backward,
)
from shared.ellipse import ellipse_axes
from shared.fit.cpu.blend import blend
from shared.fit.cpu.pairs import Lattice
from shared.scenes.toy import BLUE, ORANGE
from shared.screen import Ellipses

GREEN = (0.3, 0.8, 0.4)
# Three trials: a guess, and what a photograph shows in its place. The first
# may only move, the second only change shape, the third only its opacity.
WALL: Row = ((248, 72), (45, 45), 0, 1, (0.8, 0.9, 1))
GUESS = ellipses([
    ((110, 200), (14, 14), 0, 0.95, GREEN),
    ((85, 80), (17, 17), 0, 0.95, BLUE),
    ((248, 72), (20, 20), 0, 0.5, ORANGE),
    WALL,
])  # fmt: skip
WANTED = ellipses([
    ((210, 200), (14, 14), 0, 0.95, GREEN),
    ((85, 80), (34, 13), 45, 0.95, BLUE),
    ((248, 72), (20, 20), 0, 0.95, ORANGE),
    WALL,
])  # fmt: skip
MOVES, STRETCHES, HIDES = range(3)
ROUND_AXES = ellipse_axes(GUESS.covariance[STRETCHES])
LATTICE = Lattice(*(range(0, side, 4) for side in canvas.SIZE))
# A gradient sees only what is near. So the photograph goes this share of the
# way to what is wanted, and the step is made as much longer.
NEAR = 0.05
ANGLES = np.linspace(0, 2 * np.pi, 41)
RING = 2 * np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])  # at two sigmas
GREY, WHITE = (1, 1, 1, 0.3), (1, 1, 1, 0.9)


def slopes() -> tuple[Floats, Floats, Floats]:
    """The slopes of the first's centre, second's axes and third's opacity."""
    near = (g + NEAR * (w - g) for g, w in zip(GUESS, WANTED, strict=True))
    photograph, _ = blend(Ellipses(*near), LATTICE)
    pixels, backward = blend(GUESS, LATTICE)
    d = backward(pixels - photograph)  # of half the summed squared error
    axes_px = np.vstack([ROUND_AXES, (0, 0)])
    d_axes = screen_covariance_backward(axes_px, d.covariance[STRETCHES])
    return d.center_px[MOVES], d_axes[:2], d.opacity[HIDES]


# Plain steps, since Adam would hide a gradient of the wrong size. With the
# right one, they are this long: in pixels, in pixels and in opacity.
STRIDES = (100, 19, 0.45)
RATES = np.divide(STRIDES, [np.linalg.norm(slope) for slope in slopes()])


def stepped() -> Ellipses:
    """The guess, after one step downhill."""
    move, stretch, hide = map(np.nan_to_num, map(np.multiply, RATES, slopes()))
    center_px, covariance, opacity, color = map(np.copy, GUESS)
    center_px[MOVES] -= move
    covariance[STRETCHES] = screen_covariance(ROUND_AXES - stretch)
    opacity[HIDES] = np.clip(opacity[HIDES] - hide, 0, 1)
    return Ellipses(center_px, covariance, opacity, color)


RIGHT = stepped()


def picture() -> Floats:
    paper = canvas.blank()
    center_px, covariance, opacity, color = (a[::-1] for a in stepped())

    def shade(quad: Indices, offset: Floats) -> Floats:
        return opacity[quad] * canvas.bell(quad, offset)

    canvas.draw_quads(paper, center_px, ellipse_axes(covariance), color, shade)
    for shown, ink in [(GUESS, GREY), (RIGHT, WHITE)]:
        axes_px = ellipse_axes(shown.covariance)
        for px in (shown.center_px[:, None] + RING @ axes_px)[:HIDES]:
            canvas.draw_lines(paper, px[:-1], px[1:], ink, 1.5)
    return canvas.finished(paper)


def nothing_hidden(
    alpha: Floats, light: Floats, shade: Floats, behind: Floats
) -> Floats:
    return over_backward(alpha, light, shade, 0 * behind)


def hiding_added(
    alpha: Floats, light: Floats, shade: Floats, behind: Floats
) -> Floats:
    return over_backward(alpha, light, shade, -behind)


def not_divided(
    alpha: Floats, light: Floats, shade: Floats, behind: Floats
) -> Floats:
    return over_backward(alpha, light, shade, behind * (1 - alpha))


def cap_ignored(
    opacity: Floats, alpha: Floats, d_alpha: Floats
) -> tuple[Floats, Floats]:
    return splat_alpha_backward(opacity, alpha / 2, 2 * d_alpha)


def no_minus(
    opacity: Floats, alpha: Floats, d_alpha: Floats
) -> tuple[Floats, Floats]:
    d_opacity, d_distance_sq = splat_alpha_backward(opacity, alpha, d_alpha)
    return d_opacity, -d_distance_sq


def no_two(
    offset_px: Floats, conic: Floats, d_distance_sq: Floats
) -> tuple[Floats, Floats]:
    d_offset, d_conic = mahalanobis_sq_backward(
        offset_px, conic, d_distance_sq
    )
    return d_offset / 2, d_conic


def corners_doubled(
    offset_px: Floats, conic: Floats, d_distance_sq: Floats
) -> tuple[Floats, Floats]:
    d_offset, d_conic = mahalanobis_sq_backward(
        offset_px, conic, d_distance_sq
    )
    return d_offset, d_conic * (2 - np.eye(2))


def sign_lost(conic: Floats, d_conic: Floats) -> Floats:
    return -to_conic_backward(conic, d_conic)


def entry_by_entry(conic: Floats, d_conic: Floats) -> Floats:
    return -conic * d_conic * conic


def used_once(axes_px: Floats, d_covariance: Floats) -> Floats:
    return screen_covariance_backward(axes_px, d_covariance) / 2


ALPHAS, SHARES = uniform(31, 0.05, 0.9), uniform(32, 0.1, 1)
SLOPES, OTHER_SLOPES = uniform(33, -2, 2), uniform(34, -2, 2)
LOPSIDED = uniform(35, -1, 1, 2, 2)
SYMMETRIC, EASY_SYMMETRIC = LOPSIDED + LOPSIDED.mT, [[(1.0, 2), (2, -3)]]
CONICS, EASY_CONIC = to_conic(inputs.COVARIANCES / 20), [[(2.0, 1), (1, 3)]]
ONLY_NUMPY = (NUMPY,)

EXERCISE = Exercise(
    "m11",
    [
        Task(
            over_backward,
            each([0.75], [0.5], [2.0], [0.1])
            + each(ALPHAS, SHARES, SLOPES, OTHER_SLOPES),
            known(nothing_hidden, hiding_added) + unpictured(not_divided),
            ONLY_NUMPY,
        ),
        Task(
            splat_alpha_backward,
            # Plain; capped; skipped; and not capped, though its opacity is 1.
            each([0.8, 0.995, 0.5, 1], [0.4, 0.99, 0, 0.98], [3.0] * 4)
            + each(SHARES, ALPHAS * SHARES, SLOPES),
            known(no_minus) + unpictured(cap_ignored),
            ONLY_NUMPY,
        ),
        Task(
            mahalanobis_sq_backward,
            each([(1.0, 2)], EASY_CONIC, [3.0])
            + each(inputs.OFFSETS_PX, CONICS, SLOPES),
            known(no_two, corners_doubled),
            ONLY_NUMPY,
        ),
        Task(
            to_conic_backward,
            each(EASY_CONIC, EASY_SYMMETRIC) + each(CONICS, SYMMETRIC),
            known(sign_lost, entry_by_entry),
            ONLY_NUMPY,
        ),
        Task(
            screen_covariance_backward,
            each([[(1.0, 0), (0, 2), (3, 1)]], EASY_SYMMETRIC)
            + each(inputs.AXES_PX, SYMMETRIC),
            known(used_once),
            ONLY_NUMPY,
        ),
        *CHALLENGES,
    ],
    picture,
)
