"""Try a renderer on a driver, against the NumPy renderer.

Drivers differ most in their compute shaders, and most have never run ours.
"""

from functools import cache

import numpy as np

from shared import reference
from shared.arrays import Bytes
from shared.gl.gpu import Gpu
from shared.pictures import psnr, to_bytes
from shared.renderers.renderer import Renderer
from shared.renderers.tiles.renderer import TileRenderer
from shared.scenes.orbit import Orbit
from shared.splats import HARMONIC_COUNTS, Splats

GOOD_DB = 55
COUNT = 4500  # enough for several bins in a list, and several segments
CAMERA = Orbit(yaw=35, pitch=25, distance=2.5).camera((150, 90))


@cache
def scene(degree: int) -> tuple[Splats, Bytes]:
    """A cloud of small splats and a few large ones, and its true picture."""
    rng = np.random.default_rng(0)
    scales = np.exp(rng.uniform(-5, -3, (COUNT, 3)))
    scales[::500] *= 20
    splats = Splats(
        centers=rng.normal(0, 0.45, (COUNT, 3)),
        scales=scales,
        rotations=rng.normal(size=(COUNT, 4)),
        opacities=rng.uniform(0.05, 1, COUNT),
        colors=rng.random((COUNT, 3)),
        harmonics=rng.normal(0, 0.1, (COUNT, HARMONIC_COUNTS[degree], 3)),
    )
    return splats, to_bytes(reference.render(splats, CAMERA))


def score(
    gpu: Gpu,
    kind: type[Renderer],
    degree: int = 3,
    capacity: int | None = None,
) -> float:
    """PSNR, with the shaders for this degree and capacity of the sort."""
    splats, expected = scene(degree)
    renderer = kind(gpu, splats)
    if isinstance(renderer, TileRenderer):
        renderer.capacity = capacity
    try:
        return psnr(renderer.picture(CAMERA), expected)
    finally:
        renderer.release()
