"""Names for the kinds of array that the course passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Size = tuple[int, int]  # width and height, in pixels
Color = tuple[float, float, float]  # red, green and blue, in 0..1

BLACK: Color = (0.0, 0.0, 0.0)


def unit(vectors: Floats) -> Floats:
    """Scale vectors (..., K) to length 1."""
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
