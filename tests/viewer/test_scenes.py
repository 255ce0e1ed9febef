"""A sky, or a place on the Earth, changes no command's picture of a scene."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from shared.arrays import unit
from shared.formats.ply import write_ply
from shared.pictures import psnr
from shared.splats import concatenate
from tests.desktop import running
from tests.fit.datasets import write_dataset
from tests.support import random_splats, read_png, some_splats
from viewer.controls import is_cameras

SUBJECT = random_splats(1, 400)
EARTH = np.array([4_200_000.3, 170_000.7, 4_780_000.1])
# A tenth of the splats, 400 radii away. It is black, as the background is.
SKY = some_splats(
    500 * unit(np.random.default_rng(0).normal(size=(44, 3))), 50, color=0
)


@pytest.fixture
def scenes(tmp_path):
    for name, splats in {
        "plain": SUBJECT,
        "sky": concatenate([SUBJECT, SKY]),
        "far": replace(SUBJECT, origin=EARTH),
    }.items():
        write_dataset(tmp_path / name, offset=splats.origin)
        write_ply(splats, tmp_path / name / "a.ply")


def words_for(name, cameras):
    view = f"--cameras {name}/cameras.json --view photo2" if cameras else ""
    return f"{name}/a.ply --size 80x60 {view}".split()


@pytest.mark.parametrize("cameras", [False, True])
@pytest.mark.parametrize("start", ["viewer.__main__ render", "milestones.m07"])
def test_in_a_picture(ctx, scenes, in_process, start, cameras):
    def picture(name):
        words = [*start.split(), *words_for(name, cameras), "--out", "a.png"]
        assert in_process(*words).returncode == 0
        return read_png("a.png")

    plain = picture("plain")
    assert psnr(picture("far"), plain) > 50
    assert picture("sky").mean() == pytest.approx(plain.mean(), rel=0.25)


def test_in_the_window(display, scenes, tmp_path):
    def picture(name):
        words = words_for(name, cameras=True)
        with running(display, tmp_path, "viewer", "view", *words) as app:
            return app.screenshot()

    plain = picture("plain")
    assert plain.any()
    assert min(psnr(picture(name), plain) for name in ("far", "sky")) > 50


@pytest.mark.parametrize("name", ["meta.json", "lod-meta.json", "a.ply"])
def test_a_scenes_own_json_is_not_taken_for_cameras(name):
    assert not is_cameras(Path(name))
    assert is_cameras(Path("transforms.json"))
