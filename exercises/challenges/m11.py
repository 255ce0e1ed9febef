"""m11: a gradient to derive, and the way to check any gradient."""

from collections.abc import Callable

import numpy as np

from exercises.inputs import uniform
from exercises.task import NUMPY, Case, challenge, each, known
from shared.arrays import Floats
from shared.fit.cpu.flat_axes import flat_axes_backward


def finite_difference(
    loss: Callable[[Floats], float], x: Floats, step: float
) -> Floats:
    """The gradient of `loss` at `x`, with the shape of `x`, by nudging.

    `loss` takes an array of that shape, and returns one number.
    """
    gradient = np.zeros(x.shape)
    for index in np.ndindex(x.shape):
        nudge = np.zeros(x.shape)
        nudge[index] = step
        gradient[index] = (loss(x + nudge) - loss(x - nudge)) / (2 * step)
    return gradient


Loss = Callable[[Floats], float]


def one_sided(loss: Loss, x: Floats, step: float) -> Floats:
    # Half a step to each side of a point that is half a step on.
    return finite_difference(
        lambda near: loss(near + abs(near - x)), x, step / 2
    )


def span_of_one_step(loss: Loss, x: Floats, step: float) -> Floats:
    return 2 * finite_difference(loss, x, step)


def nudges_pile_up(loss: Loss, x: Floats, step: float) -> Floats:
    nudges = step * np.tri(x.size).reshape(-1, *x.shape)
    changes = [loss(x + nudge) - loss(x - nudge) for nudge in nudges]
    return np.reshape(changes, x.shape) / (2 * step)


def cubes(x: Floats) -> float:
    """The sum of x ** 3."""
    return float(np.sum(x**3))


def product(x: Floats) -> float:
    """The square of the product of all the entries."""
    return float(np.prod(x) ** 2)


def second_sign_lost(
    angle: Floats, sigma_px: Floats, d_axes_px: Floats
) -> tuple[Floats, Floats]:
    return flat_axes_backward(angle, sigma_px * (1, -1), d_axes_px)


def first_axis_only(
    angle: Floats, sigma_px: Floats, d_axes_px: Floats
) -> tuple[Floats, Floats]:
    return flat_axes_backward(angle, sigma_px * (1, 0), d_axes_px)


def sizes_left_out(
    angle: Floats, sigma_px: Floats, d_axes_px: Floats
) -> tuple[Floats, Floats]:
    return flat_axes_backward(angle, np.ones_like(sigma_px), d_axes_px)


def axes_as_columns(
    angle: Floats, sigma_px: Floats, d_axes_px: Floats
) -> tuple[Floats, Floats]:
    return flat_axes_backward(angle, sigma_px, d_axes_px.mT)


TASKS = [
    challenge(
        finite_difference,
        # Steps this long tell the ways of nudging apart.
        [
            Case((cubes, np.array([1.0, 2]), 0.1)),
            Case((product, np.array([1.5, -2, 0.5]), 0.25)),
            Case((product, np.array([[1.0, 2, 0.5], [-1, 1.5, 3]]), 0.01)),
        ],
        known(one_sided, span_of_one_step, nudges_pile_up),
        (NUMPY,),
        section="finite_difference",
    ),
    challenge(
        flat_axes_backward,
        each([0.0], [(3.0, 2)], [[(1.0, 5), (7, 4)]])
        + each(
            uniform(33, -4, 4),
            uniform(36, 0.5, 6, 2),
            uniform(35, -1, 1, 2, 2),
        ),
        known(
            second_sign_lost, first_axis_only, sizes_left_out, axes_as_columns
        ),
        (NUMPY,),
        section="flat_axes_backward",
    ),
]
