"""The flat fit, and the pictures that scores are taken from."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from exercises.challenges.m11 import finite_difference
from exercises.inputs import ellipses
from shared import reference
from shared.fit.cpu.flat import fit_flat
from shared.fit.cpu.flat_axes import flat_axes, flat_axes_backward
from shared.fit.cpu.picture import whole_picture
from shared.pictures import psnr, to_bytes
from tests.support import assert_refused, read_png


def test_flat_axes_by_hand():
    axes = flat_axes(np.array(np.pi / 6), np.array([4.0, 2]))
    assert_allclose(axes, [[2 * 3**0.5, 2], [-1, 3**0.5]])


def test_a_finite_difference_by_hand():
    # ((x + e)^3 - (x - e)^3) / 2e is 3 x^2 + e^2.
    slopes = finite_difference(lambda x: np.sum(x**3), np.array([1, -2]), 0.5)
    assert_allclose(slopes, [3.25, 12.25])


@pytest.mark.parametrize("seed", range(10))
def test_the_way_back_agrees_with_nudging(seed):
    rng = np.random.default_rng(seed)
    x, d_axes = rng.uniform(-4, 4, 3), rng.normal(size=(2, 2))
    measured = finite_difference(
        lambda x: np.sum(d_axes * flat_axes(x[0], x[1:])), x, 1e-5
    )
    derived = np.hstack(flat_axes_backward(x[0], x[1:], d_axes))
    assert_allclose(derived, measured, atol=1e-7)


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_picture_is_the_reference_even_for_long_needles(seed):
    rng, size = np.random.default_rng(seed), (75, 41)
    splats = ellipses([
        (rng.uniform(-20, 90, 2), np.exp(rng.uniform(-3, 6, 2)),
         rng.uniform(0, 180), rng.uniform(0, 1), rng.uniform(0, 1, 3))
        for _ in range(40)
    ])  # fmt: skip
    center_px, covariance, opacity, color = (a[::-1] for a in splats)
    expected = reference.blend(center_px, covariance, color, opacity, size)
    picture = whole_picture(splats, size).astype(int)
    assert abs(picture - to_bytes(expected)).max() <= 1


def test_flat_splats_become_a_picture_that_is_the_right_way_up():
    picture = np.zeros((36, 48, 3), np.uint8)
    picture[4:16, 6:30], picture[20:32, 20:44] = (250, 90, 20), (30, 80, 240)
    steps = list(fit_flat(picture, 60, 0))
    assert steps[-1][1] < steps[0][1] / 10
    assert psnr(whole_picture(steps[-1][0], (48, 36)), picture) > 24


def test_the_command(in_process, tmp_path):
    words = ("milestones.m11", "--flat", "--steps", "3", "--out", "a.png")
    assert "step 3 of 3" in in_process(*words).stdout
    assert read_png(tmp_path / "a.png").any()
    assert_refused(in_process(*words, "--save", "a.ply"), "--save")
