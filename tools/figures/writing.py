"""Worked numbers as text for a page."""

import numpy as np
from numpy.typing import ArrayLike


def tex(value: ArrayLike, decimals: int = 3) -> str:
    """A number, a vector or a matrix as LaTeX, with no trailing zeros."""
    array = np.round(np.asarray(value, float), decimals) + 0.0  # no -0
    if array.ndim == 0:
        return np.format_float_positional(float(array), trim="-")
    if array.ndim == 1:
        return "(" + ", ".join(tex(x, decimals) for x in array) + ")"
    rows = (" & ".join(tex(x, decimals) for x in row) for row in array)
    return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"


def listed(values: ArrayLike) -> str:
    """Numbers for a sentence, with commas between them."""
    return ", ".join(f"{value:g}" for value in np.ravel(values))
