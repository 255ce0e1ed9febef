"""m10's lab, against a plain sort, a plain search and the reference blend."""

import numpy as np
import pytest

from shared import reference
from shared.pictures import to_bytes
from tests.site.lab_page import visits

visit = pytest.fixture(visits)


@pytest.fixture
def m10():
    from tools.labs import m10

    return m10


def cards(lab):
    texts = lab.root.locator(".lab-tags > span").all_inner_texts()
    return [ord(text) - ord("A") for text in texts if "A" <= text <= "L"]


def test_the_labs_arrays_make_the_reference_picture(m10):
    scene, far_first = m10.SCENE, np.argsort(-m10.SCENE.depth)
    arrays = scene.center_px, scene.covariance, scene.color, scene.opacity
    expected = reference.blend(*(a[far_first] for a in arrays), m10.SIZE)
    picture = m10.ARRAYS["picture"][::-1, :, :3].astype(int)
    assert abs(picture - to_bytes(expected)).max() <= 1


def test_each_pass_shows_its_result(visit, m10):
    lab = visit("m10").reach("live")
    scene, order = m10.SCENE, np.argsort(m10.SCENE.depth)
    tile = np.array([2, 1])
    inside = (m10.BOXES[:, :2] <= tile) & (tile <= m10.BOXES[:, 2:])
    listed = order[inside.all(axis=1)[order]]

    # A reaches 11.1 and 9.3 pixels from (14, 36).
    lab.set(splat=0)
    shown = lab.floats()
    assert [*shown["first"], *shown["last"]] == [0, 1, 1, 2]
    assert [*shown["tile"], shown["list"][1]] == [*tile, len(listed)]
    sides = m10.BOXES[:, 2:] - m10.BOXES[:, :2] + 1
    assert shown["pairs"] == sides.prod(axis=1).sum()

    lab.set(view=1, rounds=3)
    assert cards(lab) == list(order)
    lab.set(view=2, dealt=12)
    assert len(cards(lab)) == 12 + shown["pairs"]
    assert lab.floats()["counts"][2] == len(listed)

    # The block's pixel centres lie within 3.5 of (44, 20).
    gap_px = abs(scene.center_px - (44, 20)) - 3.5
    meets = (gap_px <= scene.box_px).all(axis=1)[listed]
    lab.set(view=3)
    assert cards(lab) == list(listed)
    assert lab.floats()["met"] == meets.sum() < len(listed)

    listed = listed[meets]
    alpha = scene.alpha(listed, np.array([40, 16]), 8)
    light = np.cumprod(1 - alpha, axis=0).max(axis=1)
    lab.set(view=4, walk=4)
    before = lab.picture()
    assert cards(lab) == list(listed)
    assert lab.floats()["light"] == pytest.approx(light[3], abs=1e-4)
    lab.set(walk=12)
    assert lab.floats()["taken"] == (light > 0.002).sum() + 1 < len(listed)
    assert (lab.picture() != before).any()
    assert "stopped early" in lab.root.locator(".lab-tags").inner_text()
    lab.set(x=95, y=0)
    assert "end of the list" in lab.root.locator(".lab-tags").inner_text()
