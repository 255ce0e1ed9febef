"""Splats laid by hand: flat ones over a surface, needles along lines."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from shared.arrays import Floats, unit
from shared.quaternion import from_matrix
from shared.splats import Splats

OVERLAP = 0.72  # sigma over spacing: the least that leaves no gaps
FLATNESS = 0.08  # a flat splat's thickness, over its smaller side
OPACITY = 0.97
STEP = 1e-4  # of the finite differences that find a surface's tangents

# Takes u and v (N,), each from 0 to 1, to points (N, 3).
Surface = Callable[[Floats, Floats], Floats]
# One colour, or a function from points (N, 3) to colours.
Paint = ArrayLike | Callable[[Floats], Floats]


def xyz(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Floats:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).astype(float)


def mix(a: ArrayLike, b: ArrayLike, share: Floats) -> Floats:
    """From `a` to `b` as `share` (N,) goes from 0 to 1."""
    share = np.clip(share, 0, 1)[:, None]
    return (1 - share) * np.asarray(a) + share * np.asarray(b)


def oriented(
    centers: Floats,
    along: Floats,
    normal: Floats,
    scales: Floats,
    paint: Paint,
) -> Splats:
    """Splats whose own x is `along` and whose own z is `normal`."""
    x, z = unit(along), unit(normal)
    rotations = from_matrix(np.stack([x, np.cross(z, x), z], axis=-1))
    colors = paint(centers) if callable(paint) else paint
    return Splats(
        centers,
        scales,
        rotations,
        np.full(len(centers), OPACITY),
        np.broadcast_to(colors, centers.shape),
    )


def cover(surface: Surface, counts: tuple[int, int], paint: Paint) -> Splats:
    """Tile a surface with a grid of flat splats."""
    steps = [(np.arange(count) + 0.5) / count for count in counts]
    u, v = (grid.ravel() for grid in np.meshgrid(*steps))
    centers = surface(u, v)
    du = (surface(u + STEP, v) - centers) / (STEP * counts[0])
    dv = (surface(u, v + STEP) - centers) / (STEP * counts[1])
    normal = np.cross(du, dv)
    length = np.linalg.norm(du, axis=-1)
    width = np.linalg.norm(normal, axis=-1) / length
    thickness = FLATNESS * np.minimum(length, width)
    scales = OVERLAP * xyz(length, width, thickness)
    return oriented(centers, du, normal, scales, paint)


def needles(start: Floats, end: Floats, width: float, paint: Paint) -> Splats:
    """One thin splat from each `start` (N, 3) to its `end`."""
    along = end - start
    # Any normal will do, but it should face up to catch the light.
    normal = np.cross(np.cross(along, (0.01, 1, 0.02)), along)
    scales = xyz(np.linalg.norm(along, axis=-1) / 3, width, width)
    return oriented((start + end) / 2, along, normal, scales, paint)


def rod(
    start: ArrayLike, end: ArrayLike, width: float, paint: Paint
) -> Splats:
    """A line of overlapping needles, so that its ends are sharp."""
    points = mix(start, end, np.linspace(0, 1, 24))
    return needles(points[:-2], points[2:], width, paint)


def lathe(base: ArrayLike, heights: ArrayLike, radii: ArrayLike) -> Surface:
    """The surface swept by turning an outline about a vertical axis."""
    knots = np.linspace(0, 1, np.size(heights))

    def surface(u: Floats, v: Floats) -> Floats:
        radius = np.interp(v, knots, np.asarray(radii, dtype=float))
        height = np.interp(v, knots, np.asarray(heights, dtype=float))
        angle = 2 * np.pi * u
        around = xyz(radius * np.sin(angle), height, radius * np.cos(angle))
        return around + np.asarray(base)

    return surface


def patch(a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike) -> Surface:
    """The surface between edge a-b and edge c-d. Repeat c for a triangle."""
    return lambda u, v: mix(mix(a, b, u), mix(c, d, u), v)
