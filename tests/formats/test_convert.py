"""`convert` keeps the picture, or says what it did; `info` reports it."""

import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shared import reference
from shared.app.options import Parser
from shared.camera import look_at
from shared.formats import read_capture
from shared.formats.capture import UP_AXES, Capture, axis_vector
from shared.formats.placing import turned_up
from shared.formats.ply import write_ply
from shared.system.errors import WorkshopError
from tests.support import random_splats
from viewer import convert, info

SPLATS = random_splats(1, 40, 15)


@pytest.fixture
def run(tmp_path, capsys):
    def run(splats, name, *words):
        write_ply(splats, tmp_path / "in.ply")
        parser = Parser()
        convert.add_options(parser)
        paths = [str(tmp_path / "in.ply"), str(tmp_path / name)]
        convert.run(parser.parse([*paths, *words]))
        return read_capture(tmp_path / name), capsys.readouterr().out

    return run


@pytest.mark.parametrize("before", [(0, 1, 0), (-1, 0, 0), (0.6, 0, 0.8)])
@pytest.mark.parametrize("after", UP_AXES)
def test_turning_up_keeps_an_upright_cameras_picture(before, after):
    camera = look_at((1, 2, 4), (0, 0, 0), up=before, size=(32, 24))
    capture = Capture(SPLATS, "", np.array(before, float), {"a": camera})
    turned = turned_up(capture, axis_vector(after))
    heights = turned.splats.centers @ axis_vector(after)
    assert_allclose(heights, SPLATS.centers @ before, atol=1e-6)
    position = turned.cameras["a"].position
    upright = look_at(position, (0, 0, 0), up=turned.up, size=(32, 24))
    assert_allclose(
        reference.render(turned.splats, upright),
        reference.render(SPLATS, camera),
        atol=1e-4,
    )


@pytest.mark.parametrize(
    ("words", "up", "signs", "told"),
    [
        ("a.ply --turn-up +y", 1, (1, -1, -1), "from -y up to +y up"),
        ("a.ply --up +y --turn-up -y", -1, (1, -1, -1), "+y up to -y up"),
        ("a.spz --turn-up +y", 1, (1, -1, -1), "from -y up to +y up"),
        ("a.ply --turn-up -y", -1, 1, "Levelled"),
        ("a.ply --up +y", 1, 1, "Wrote"),
        ("a.splat", -1, 1, "Wrote"),
        ("a.splat --up +y", -1, (1, -1, -1), "turned from +y up to -y up"),
        ("a.splat --turn-up +y", -1, (1, -1, -1), "open it with --up +y"),
    ],
)
def test_what_is_turned_is_told(run, words, up, signs, told):
    capture, printed = run(SPLATS, *words.split())
    assert list(capture.up) == [0, up, 0]
    assert_allclose(capture.splats.centers, SPLATS.centers * signs, atol=1e-6)
    assert told in printed
    assert not capture.notes


def test_the_way_out_for_a_floater_works(run):
    centers = SPLATS.centers.copy()
    centers[0] = 1e7
    splats = replace(SPLATS, centers=centers)
    with pytest.raises(WorkshopError, match="ruin") as refusal:
        run(splats, "a.spz")
    way_out = re.search(r"--crop \d+", str(refusal.value))[0]
    capture, printed = run(splats, "a.spz", *way_out.split())
    assert_allclose(capture.splats.centers, centers[1:], atol=1e-6)
    assert "Kept 39 of 40" in printed
    with pytest.raises(WorkshopError, match="leaves no splats"):
        run(splats, "b.spz", "--crop", "1e-9")


def test_a_far_scene_is_moved_only_on_request(run):
    splats = replace(SPLATS, origin=(4e6, 0, -5e6))
    positions = splats.origin + splats.centers
    facts = info.describe(run(splats, "a.ply")[0])
    assert_allclose(facts["bounds"]["max"], positions.max(axis=0), 0, 1e-6)
    assert_allclose(facts["origin"], splats.origin, atol=2)
    capture, printed = run(splats, "a.splat", "--recenter")
    shift = re.search(r"Moved the scene by \((.*)\)", printed)[1].split(",")
    expected = positions + np.array(shift, float)
    assert_allclose(capture.splats.centers, expected, atol=1e-4)


def test_real_files_that_a_conversion_would_ruin(data, run):
    for name in ("floater", "ecef-doubles"):
        with pytest.raises(WorkshopError, match="ruin"):
            run(read_capture(data / "faults" / f"{name}.ply").splats, "a.spz")
    dome = read_capture(data / "faults" / "dome.ply").splats
    assert len(run(dome, "a.spz")[0].splats) == len(dome)
