"""What several test files need: inputs, commands, and reasons to skip."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from shared.app.frame import Frame
from shared.arrays import BLACK, unit
from shared.camera import Camera
from shared.gl.target import Target
from shared.splats import Splats

ROOT = Path(__file__).parent.parent
# The quad renderer has two ways to draw. Any driver can run both.
KINDS = ("quads for software", "quads for a GPU", "tiles")
# 640x480 with a focal length of 500, at the origin, looking along -z.
TEST_CAMERA = Camera(np.zeros(3), np.eye(3), (500.0, 500.0), (640, 480))


def require(present, what):
    """Skip for want of something; or fail, where everything must run."""
    if not present:
        strict = os.environ.get("SPLAT_WORKSHOP_STRICT")
        (pytest.fail if strict else pytest.skip)(f"needs {what}")


def exhaustive(*values):
    """A row of `parametrize` that is too slow for a learner's `make test`."""
    return pytest.param(*values, marks=pytest.mark.exhaustive)


def environment(**changes):
    """This checkout on the path, and no display."""
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    env.pop("DISPLAY", None)
    return env | {name: str(value) for name, value in changes.items()}


def command(module, *words, cwd, **env):
    """Run `python -m module` as a user would."""
    return subprocess.run(
        [sys.executable, "-m", module, *map(str, words)],
        cwd=cwd,
        env=environment(**env),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def assert_refused(result, *words):
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    for word in words:
        assert word in result.stderr


def read_png(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGB"))


def paint(gpu, draw, camera, press="", background=BLACK):
    """What a milestone's `draw` makes: floats (height, width, 3)."""
    target = Target(gpu.ctx, camera.size)
    target.start(background)
    draw(Frame(gpu, camera, Counter(press)))
    picture = target.read_floats()[..., :3]
    target.release()
    return picture


def random_splats(seed, count=60, harmonics=0):
    """Turned, stretched splats within about 1 of the origin."""
    rng = np.random.default_rng(seed)
    return Splats(
        centers=rng.uniform(-0.8, 0.8, (count, 3)),
        scales=np.exp(rng.uniform(-4.5, -1.5, (count, 3))),
        rotations=unit(rng.normal(size=(count, 4))),
        opacities=rng.uniform(0.05, 1, count),
        colors=rng.uniform(-0.1, 1.2, (count, 3)),
        harmonics=rng.normal(0, 0.2, (count, harmonics, 3)),
    )


def some_splats(centers, scale=0.1, color=1.0, opacity=1.0, turn=(1, 0, 0, 0)):
    """Splats at `centers`; each other value is one for all, or one each."""
    count = len(centers)
    return Splats(
        centers=np.array(centers),
        scales=np.broadcast_to(scale, (count, 3)),
        rotations=np.broadcast_to(turn, (count, 4)),
        opacities=np.broadcast_to(opacity, count),
        colors=np.broadcast_to(color, (count, 3)),
    )


def words_of(buffer):
    buffer.ctx.memory_barrier()
    return np.frombuffer(buffer.read(), "u4")
