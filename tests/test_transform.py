"""Moving the splats and the camera together leaves the picture as it was."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shared import reference
from shared.arrays import unit
from shared.camera import look_at
from shared.quaternion import rotation_matrix
from tests.support import random_splats


def matrix_of(linear=1, shift=0):
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = np.dot(linear, np.eye(3)), shift
    return matrix


@pytest.mark.parametrize("harmonics", [0, 3, 8, 15])
def test_a_camera_that_moves_along_sees_no_change(harmonics):
    rng = np.random.default_rng(harmonics)
    splats = random_splats(harmonics, 20, harmonics)
    turn, shift = rotation_matrix(unit(rng.normal(size=4))), rng.normal(size=3)
    camera = look_at((1, 2, 4), (0, 0, 0), size=(48, 32))
    along = replace(
        camera,
        position=2.5 * turn @ camera.position + shift,
        rotation=turn @ camera.rotation,
    )
    before = reference.render(splats, camera)
    after = splats.transformed(matrix_of(2.5 * turn, shift))
    assert before.std() > 0.05
    assert not after.origin.any()
    assert_allclose(reference.render(after, along), before, atol=1e-4)


def test_a_far_shift_and_its_return_keep_the_detail():
    splats, far = random_splats(0), np.array([4e6, -1e6, 5e6]) + 0.123
    there = splats.transformed(matrix_of(shift=far))
    positions = there.origin + there.centers
    assert_allclose(positions, far + splats.centers, rtol=0, atol=1e-6)
    back = there.transformed(matrix_of(shift=-far))
    assert not back.origin.any()
    assert_allclose(back.centers, splats.centers, atol=1e-6)


def test_no_splats_can_be_moved():
    assert not len(random_splats(0, 5, 3)[:0].transformed(matrix_of(2, 1)))


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        (np.eye(3), "4x4"),
        (matrix_of(shift=np.nan), "finite"),
        (matrix_of(shift=1).T, "last row"),
        (matrix_of(np.diag([1, 2, 1])), "alike"),
        (matrix_of(0), "alike"),
        (matrix_of(-1), "mirror"),
    ],
)
def test_other_matrices_are_refused(matrix, cause):
    with pytest.raises(ValueError, match=cause):
        random_splats(0).transformed(matrix)
