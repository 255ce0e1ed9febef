"""Splats in time: the maths, and both renderers against its stills."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from shared import api, reference
from shared.gl.target import Target
from shared.motion import center_at, opacity_at
from shared.pictures import psnr, to_bytes
from shared.quaternion import rotation_matrix, turn
from shared.renderers import gpu_splats
from shared.renderers.quads import sorter
from shared.splats import ARRAYS, concatenate
from tests.desktop import wait_for
from tests.support import KINDS, TEST_CAMERA, random_splats, some_splats

CAMERA = api.Orbit(40, 25, 3).camera((163, 121))
kinds = pytest.mark.parametrize("kind", KINDS)


def moving_splats(seed, count=600, harmonics=0, terms=3):
    rng = np.random.default_rng(seed)
    motion = api.Motion(
        moments=rng.uniform(-0.2, 1.2, count),
        durations=np.exp(rng.uniform(-4, 1, count)),
        paths=rng.normal(0, 1, (count, terms, 3)),
        spins=rng.normal(0, 1, (count, 4)) * (terms > 1),
    )
    return replace(random_splats(seed, count, harmonics), motion=motion)


def assert_same(one, other):
    for name in ARRAYS:
        assert_allclose(getattr(one, name), getattr(other, name), atol=2e-5)


def test_a_slice_of_a_4d_gaussian_is_a_splat_that_moves_and_fades():
    rng = np.random.default_rng(0)
    root = rng.normal(size=(4, 4))
    whole = root @ root.T
    offsets = rng.normal(size=(50, 4))  # x, y, z and elapsed

    def bell(points, covariance):
        distance_sq = np.vecdot(points, points @ np.linalg.inv(covariance))
        return np.exp(-distance_sq / 2)

    velocity, elapsed = whole[:3, 3] / whole[3, 3], offsets[:, 3]
    shape = whole[:3, :3] - np.outer(velocity, whole[:3, 3])
    centers = center_at(np.zeros(3), velocity[None], elapsed)
    peaks = opacity_at(1, whole[3, 3] ** 0.5, elapsed)
    sliced = peaks * bell(offsets[:, :3] - centers, shape)
    assert_allclose(sliced, bell(offsets, whole))


def test_picking_joining_and_moving_commute_with_time():
    curved, straight = moving_splats(1, 30, 3), moving_splats(2, 9, terms=1)
    parts = [straight, random_splats(3), curved]
    joined = concatenate(parts).at(0.3)
    assert_same(joined, concatenate([part.at(0.3) for part in parts]))
    assert_same(curved[::-2].at(0.3), curved.at(0.3)[::-2])
    matrix = np.eye(4)
    matrix[:3, :3] = 2 * rotation_matrix(turn(np.array([1.0, 2, 3]), 70))
    matrix[:3, 3] = 4, 5, 6
    moved = curved.transformed(matrix).at(0.9)
    assert_same(moved, curved.at(0.9).transformed(matrix))


def test_bad_motion_is_refused():
    one, path = np.ones(1), np.ones((1, 1, 3))
    with pytest.raises(ValueError, match="paths"):
        api.Motion(one, one, np.ones((1, 3)))
    with pytest.raises(ValueError, match="negative"):
        api.Motion(one, -one, path)
    with pytest.raises(ValueError, match="60 splats"):
        replace(random_splats(0), motion=api.Motion(one, one, path))
    for time in (-0.1, 1.1, np.nan):
        with pytest.raises(ValueError, match="0 to 1"):
            api.Settings(time=time)


@pytest.mark.gpu
@kinds
@pytest.mark.parametrize(("harmonics", "terms"), [(0, 1), (15, 3)])
def test_a_moment_is_its_still(renderer_for, kind, harmonics, terms):
    splats = moving_splats(terms, 1501, harmonics, terms)
    renderer = renderer_for(kind, splats)
    for time in (0, 0.37, 1):
        picture = renderer.picture(CAMERA, api.Settings(time=time))
        expected = reference.render(splats.at(time), CAMERA)
        assert psnr(picture, to_bytes(expected)) > 55
    renderer.update(splats[:0])
    assert not renderer.picture(CAMERA).any()
    renderer.update(splats.at(1))
    assert psnr(renderer.picture(CAMERA), picture) > 55


@pytest.mark.gpu
@kinds
def test_splats_that_leave_their_box_are_still_sorted(renderer_for, kind):
    splats = some_splats([(0, 0, -2), (0, 0, -2.1)], 2, np.eye(3)[:2])
    paths = [[(0, 0, -9)], [(0, 0, -5)]]  # so red ends up behind green
    motion = api.Motion([0, 0], [np.inf, np.inf], paths)
    renderer = renderer_for(kind, replace(splats, motion=motion))
    for time, front, depth in ((0, 0, 2), (1, 1, 7.1)):
        settings = api.Settings(time=time)
        assert renderer.picture(TEST_CAMERA, settings)[240, 320, front] == 252
        found = renderer.depth(TEST_CAMERA, settings)[240, 320]
        assert found == pytest.approx(depth, abs=0.05)


@pytest.mark.gpu
def test_motion_in_several_batches_and_uploads(renderer_for, monkeypatch):
    splats, settings = moving_splats(5, 1001, 3), api.Settings(time=0.6)
    whole = renderer_for("tiles", splats).picture(CAMERA, settings)
    monkeypatch.setattr(gpu_splats, "storage_block_bytes", lambda _: 30_100)
    monkeypatch.setattr(gpu_splats, "UPLOAD_COUNT", 77)
    renderer = renderer_for("tiles", splats)
    assert len(renderer.uploaded.batches) == 4
    assert_array_equal(renderer.picture(CAMERA, settings), whole)


@pytest.mark.gpu
def test_a_lagging_order_is_drawn_at_its_own_time(
    ctx, renderer_for, monkeypatch
):
    monkeypatch.setattr(sorter, "QUICK_COUNT", 0)
    renderer = renderer_for("quads", moving_splats(6))
    late = renderer.picture(CAMERA, api.Settings(time=0.9))
    early = renderer.picture(CAMERA)
    target = Target(ctx, CAMERA.size)

    def draw():
        target.start((0, 0, 0))
        settings = api.Settings(time=0.9)
        return renderer.draw(CAMERA, target.framebuffer, settings, wait=False)

    assert not draw()
    assert_array_equal(target.read(), early)
    wait_for(draw, "the sort")
    assert_array_equal(target.read(), late)
    target.release()


@pytest.mark.gpu
@pytest.mark.parametrize("kind", ["quads", "tiles"])
def test_a_trained_scene(data, renderer_for, kind):
    capture = api.load(data / "time" / "spinach.splatv")
    assert (len(capture.splats), capture.dropped) == (62_442, 0)
    camera = capture.cameras["rig"].resized((160, 120))
    renderer = renderer_for(kind, capture.splats)
    picture = renderer.picture(camera, api.Settings(time=0.7))
    assert psnr(picture, renderer.picture(camera)) < 40  # the cook has moved
    renderer.update(capture.splats.at(0.7))
    assert psnr(picture, renderer.picture(camera)) > 55
    red, _, blue = picture.mean(axis=(0, 1))
    assert red > 1.3 * blue  # a warm kitchen; read as harmonics, it is grey
