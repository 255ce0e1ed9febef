"""What we write reads back, in our reader and in another."""

import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shared.formats import blocks, read_capture, write_capture
from shared.formats.capture import Capture, axis_vector
from shared.formats.table import WRITERS
from shared.system.errors import WorkshopError
from shared.system.files import writing
from tests.support import random_splats, require

suffixes = pytest.mark.parametrize("suffix", WRITERS)
# Half a step of: position, log scale, rotation, opacity, colour and SH.
STEPS = {
    ".ply": (0, 1e-6, 1e-6, 1e-6, 1e-6, 0),
    ".splat": (0, 1e-6, 0.01, 0.002, 0.002, None),
    ".spz": (1e-6, 1 / 32, 0.002, 0.002, 0.004, 1 / 256),
}


@pytest.fixture(autouse=True)
def several_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 128)


def scene(harmonics=15):
    splats = random_splats(5, 300, harmonics)
    return replace(splats, colors=np.clip(splats.colors, 0, 1))


def assert_same(actual, expected, suffix):
    center, scale, rotation, opacity, color, sh = STEPS[suffix]
    assert_allclose(actual.centers, expected.centers, atol=center)
    assert_allclose(np.log(actual.scales), np.log(expected.scales), atol=scale)
    side = np.sign((actual.rotations * expected.rotations).sum(1))[:, None]
    assert_allclose(actual.rotations * side, expected.rotations, atol=rotation)
    assert_allclose(actual.opacities, expected.opacities, atol=opacity)
    assert_allclose(actual.colors, expected.colors, atol=color)
    if sh is not None:
        assert_allclose(actual.harmonics, expected.harmonics, atol=sh)


@suffixes
@pytest.mark.parametrize("harmonics", [0, 8])
def test_a_round_trip(tmp_path, suffix, harmonics):
    path, splats = tmp_path / f"a{suffix}", scene(harmonics)
    write_capture(splats, path)
    assert_same(read_capture(path).splats, splats, suffix)


@suffixes
def test_splat_transform_reads_it(tmp_path, suffix):
    program = shutil.which("splat-transform")
    require(program, "splat-transform, from npm")
    ours, theirs = tmp_path / f"a{suffix}", tmp_path / "b.ply"
    write_capture(Capture(scene(), ""), ours)
    subprocess.run([program, ours, theirs], check=True, capture_output=True)
    assert_same(read_capture(theirs).splats, scene(), suffix)


@pytest.mark.parametrize("suffix", [".ply", ".spz"])
@pytest.mark.parametrize("up", ["+y", "-y", "+z"])
def test_up_and_the_mode_survive(tmp_path, suffix, up):
    splats = replace(scene(0), antialiased=True, blur_variance=0.1)
    path = tmp_path / f"a{suffix}"
    write_capture(Capture(splats, "", axis_vector(up)), path)
    capture = read_capture(path)
    assert (capture.splats.blur_variance, capture.notes) == (0.1, ())
    assert capture.splats.antialiased
    assert_allclose(capture.up, axis_vector(up))


@pytest.mark.parametrize(
    ("up", "read_back"),
    [
        ((0, 4, 3), (0, 0.8, 0.6)),
        ((3, -4, 0), (0.6, -0.8, 0)),
        ((0, 1, 9), (0, 0, 1)),
    ],
)
def test_a_ply_keeps_a_clear_tilt(tmp_path, up, read_back):
    write_capture(Capture(scene(0), "", np.array(up)), tmp_path / "a.ply")
    assert_allclose(read_capture(tmp_path / "a.ply").up, read_back)


def test_losses_are_named_and_counted(tmp_path):
    splats = replace(scene(), antialiased=True)
    splats.colors[:4] = 9
    splats.harmonics[:2] = 3
    capture = Capture(splats, "", axis_vector("+z"))
    splat, spz = (
        "\n".join(write_capture(capture, tmp_path / f"a{suffix}"))
        for suffix in (".splat", ".spz")
    )
    for words in ("SH degree 3", "4 colours", "antialiased", "from +z up"):
        assert words in splat
    assert "4 splats' colours" in spz
    assert "2 splats' SH" in spz


@suffixes
def test_bare_splats_claim_no_up(tmp_path, suffix):
    write_capture(scene(), tmp_path / f"a{suffix}")
    assert b"up" not in (tmp_path / f"a{suffix}").read_bytes()[:64]


def spoilt(**factors):
    splats = scene()
    return replace(
        splats, **{k: getattr(splats, k) * f for k, f in factors.items()}
    )


@pytest.mark.parametrize(
    ("splats", "suffix", "cause"),
    [
        (spoilt(centers=1e-5, scales=1e-5), ".spz", "holds scales"),
        (spoilt(centers=1e5, scales=1e5), ".spz", "holds scales"),
        (
            replace(scene(), centers=scene().centers + 2e6),
            ".spz",
            "--recenter",
        ),
        (replace(scene(), origin=(5e6, 0, 0)), ".spz", "--recenter"),
        (replace(scene(), origin=(5e6, 0, 0)), ".splat", "--recenter"),
        (spoilt(colors=np.nan), ".ply", "300 of the splats are NaN"),
        (scene()[:0], ".spz", "no splats"),
        (scene(), ".sog", "we write"),
        (scene(), ".compressed.ply", "we write"),
    ],
)
def test_a_ruinous_write_is_refused(tmp_path, splats, suffix, cause):
    with pytest.raises(WorkshopError, match=cause):
        write_capture(splats, tmp_path / f"a{suffix}")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "accident", [OSError(28, "No space"), KeyboardInterrupt()]
)
def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, accident):
    path = tmp_path / "a.ply"
    path.write_bytes(b"old")
    with (
        pytest.raises((WorkshopError, KeyboardInterrupt)),
        writing(path) as out,
    ):
        out.write(b"half")
        raise accident
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"old"]
