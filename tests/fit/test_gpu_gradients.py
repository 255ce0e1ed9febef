"""The GPU trainer's passes, against m11's NumPy and against gsplat."""

from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from exercises.challenges.m11 import finite_difference
from shared import ssim
from shared.camera import Camera, look_at
from shared.fit import parameters as table
from shared.fit.cpu.adam import MEAN_KEEP, SQUARE_KEEP, Adam
from shared.fit.cpu.blend import blend
from shared.fit.cpu.pairs import Lattice
from shared.fit.cpu.project import project
from shared.fit.dataset import Dataset, Photo, flattened
from shared.fit.gpu import trainer as gpu_trainer
from shared.fit.gpu.model import first_state
from shared.fit.gpu.photographs import shrunk
from shared.fit.gpu.recipe import Recipe
from shared.renderers.choose import runnable_kinds
from shared.renderers.tiles.tiling import Tiling
from tests.fit.test_gradients import read_safetensors
from tests.support import exhaustive, random_splats, read_png, require

pytestmark = pytest.mark.gpu
CAMERA = look_at(
    (1.2, 0.7, 1.1), (0.3, -0.2, 0), up=(0.2, 1, 0), size=(75, 42)
)
CAMERA = replace(CAMERA, focal_px=(71.0, 57.0), principal_px=(30.0, 25.0))


@pytest.fixture
def trainer_for(ctx, programs):
    require("tiles" in runnable_kinds(ctx), "OpenGL 4.3")
    with ExitStack() as made:

        def trainer_for(stored, camera, harmonics=0, **recipe):
            photo = Photo("", camera, np.zeros((*camera.size[::-1], 3), "u1"))
            dataset = Dataset([photo] * 2, np.eye(3), np.eye(3))
            state = first_state(stored)
            state.stored[:, 14:59] = harmonics
            trainer = gpu_trainer.Trainer(
                programs, dataset, Recipe(**recipe), state
            )
            made.callback(trainer.release)
            return trainer

        yield trainer_for


def backward(trainer, camera, slope_of):
    """The gradient buffer, for a loss whose slope (H, W, 4) is a function."""
    blended = trainer.forward(camera)
    layer = blended.target.read_floats()
    d = slope_of(layer)
    # Alpha is 1 less the transmittance, which shows the background.
    total = np.vecdot(d[..., :3], layer[..., :3]) - d[..., 3] * (
        1 - layer[..., 3]
    )
    data = np.dstack([d[..., :3], total])[::-1].astype("f4", order="C")
    buffer = trainer.model.gpu.ctx.buffer(data)
    sums = trainer.backward.blend(blended, buffer)
    view = trainer.pipeline.project.view
    gradients = trainer.backward.project(trainer.model, view, blended, sums)
    buffer.release()
    return gradients


def whole_gradient(trainer, gradients):
    """All 59 columns: with no memory, Adam's mean is the gradient itself."""
    trainer.adam.step(gradients, trainer.recipe.rates(0, 1), 3)
    return trainer.model.state().means[:, :59]


def assert_near(found, expected, share):
    assert abs(found - expected).max() < share * abs(expected).max()


@pytest.mark.parametrize("segment", [exhaustive(512), 32])
def test_the_gradient_is_m11s(trainer_for, monkeypatch, segment):
    monkeypatch.setattr(gpu_trainer, "TILING", Tiling(min_segment=segment))
    stored = table.to_stored(random_splats(segment, 150))
    d_picture = np.random.default_rng(0).normal(0.3, 1, (42, 75, 4))
    d_picture[..., 3] = 0
    ellipses, project_backward = project(stored.astype(float), CAMERA)
    _, blend_backward = blend(ellipses, Lattice(range(75), range(42)))
    d_pixels = d_picture[::-1, :, :3].reshape(-1, 3)
    expected = project_backward(blend_backward(d_pixels))

    trainer = trainer_for(stored, CAMERA, keep=(0, 0))
    for _ in range(2):  # the second time shows that the sums were cleared
        gradients = backward(trainer, CAMERA, lambda _: d_picture)
    found = whole_gradient(trainer, gradients)[:, :14]
    for part in ("CENTER", "LOG_SCALE", "QUATERNION", "LOGIT", "F_DC"):
        columns = getattr(table, part)
        assert_near(found[columns], expected[columns], 3e-3)


@pytest.mark.parametrize("case", ["tiny_case", "basic_case"])
def test_the_gradient_is_gsplats(trainer_for, data, case):
    folder = data / "reference" / "gradients"
    theirs = read_safetensors(folder / f"{case}.safetensors")
    position = np.array([0.123, 0.456, -8])
    camera = Camera(position, np.diag([1, -1, -1]), (61.5, 61.5), (123, 82))
    names = ("means", "scales", "quats", "opacities")
    coeffs = theirs["coeffs"]
    stored = np.column_stack([*(theirs[n] for n in names), coeffs[:, 0]])
    harmonics = coeffs[:, 1:].reshape(-1, 45)
    trainer = trainer_for(stored, camera, harmonics, keep=(0, 0))
    target = np.insert(read_png(folder / "crab.png") / 255, 3, 0, axis=2)
    gradients = backward(trainer, camera, lambda layer: layer - target)
    found = whole_gradient(trainer, gradients) * 2 / target.size
    ours = {
        "v_means": found[table.CENTER],
        "v_scales": found[table.LOG_SCALE],
        "v_quats": found[table.QUATERNION],
        "v_opacities": found[table.LOGIT],
        "v_coeffs": found[:, 11:].reshape(-1, 16, 3),
    }
    for name, gradient in ours.items():
        assert_near(gradient, theirs[name], 3e-3)


def test_adam_is_m11s_and_waits_with_the_higher_bands(trainer_for):
    stored = table.to_stored(random_splats(3, 40))
    stored[0, :3] = 50  # behind the camera
    trainer = trainer_for(stored, CAMERA, keep=(MEAN_KEEP, SQUARE_KEEP))
    rates = dict.fromkeys(trainer.recipe.rates(0, 1), 1e-3)
    adam, model = Adam(stored), trainer.model
    for seed in range(3):
        d = np.random.default_rng(seed).normal(size=(42, 75, 4))
        gradients = backward(trainer, CAMERA, lambda _, d=d: d)
        rows = model.read(gradients, 32)
        gradient = np.where(rows[:, -1:], rows[:, :14], 0)
        stored = stored - 1e-3 * adam.direction(gradient)
        trainer.adam.step(gradients, rates, degree=1)
    after = model.state().stored
    assert_allclose(after[:, :14], stored, atol=1e-5)
    assert after[:, 14:23].any()
    assert not after[:, 23:].any()
    assert not after[0, 14:].any()


def test_ssim_by_hand_and_its_slopes():
    flat = np.full((21, 21, 1), 0.5)
    expected = (2 * 0.5 * 0.25 + 1e-4) / (0.25 + 0.0625 + 1e-4)
    assert ssim.ssim_map(flat, flat / 2)[10, 10, 0] == pytest.approx(expected)
    x, y = np.random.default_rng(0).random((2, 9))
    means = np.mean([x, y, x * x + y * y, x * y], axis=1)
    slopes = finite_difference(ssim.ssim, means, 1e-6)
    assert_allclose(ssim.ssim_backward(means), slopes, rtol=1e-4)


@pytest.mark.parametrize("shrink", [1, 2])
def test_the_loss_and_its_slope(trainer_for, shrink):
    rng, ground = np.random.default_rng(1), (0.2, 0.9, 0.5)
    taken = rng.integers(0, 256, (42, 75, 4), np.uint8)
    taken[..., 3] = rng.choice([0, 255, 255], (42, 75))
    mask = np.ones((42, 75), bool)
    mask[4:12, 10:30] = False
    trainer = trainer_for(table.to_stored(random_splats(2, 80)), CAMERA)
    camera = shrunk(CAMERA, shrink)
    width, height = camera.size
    blended = trainer.forward(camera)
    photograph = trainer.photographs.texture(Photo("", CAMERA, taken, mask))
    buffer = trainer.loss(blended, photograph, ground, shrink)
    mean = trainer.loss.mean()
    found = np.frombuffer(buffer.read(16 * width * height), "f4")
    found = found.reshape(height, width, 4)[::-1]

    layer = blended.target.read_floats()[-height:, :width].astype(float)
    drawn = layer[..., :3] + (1 - layer[..., 3:]) * ground
    wanted = flattened(taken / 255, ground)[:, : width * shrink]
    wanted = wanted.reshape(height, shrink, width, shrink, 3).mean((1, 3))
    counts = mask[::shrink, : width * shrink : shrink, None]
    wanted = np.where(counts, wanted, drawn)

    def loss(x):
        return np.sum(
            0.8 * abs(x - wanted) + 0.2 - 0.2 * ssim.ssim_map(x, wanted)
        )

    assert mean == pytest.approx(loss(drawn) / drawn.size, 1e-4)
    assert not (found[..., :3] * ~counts).any()
    for _ in range(3):  # the slope along random directions
        # L1 has a corner where the two are equal.
        way = (
            1e-7 * rng.normal(size=drawn.shape) * (abs(drawn - wanted) > 1e-5)
        )
        change = (loss(drawn + way) - loss(drawn - way)) / 2
        assert np.sum(found[..., :3] * way) == pytest.approx(change, abs=1e-8)
    assert_allclose(found[..., 3], np.vecdot(found[..., :3], drawn), atol=1e-4)
