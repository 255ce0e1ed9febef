"""render, info, convert and doctor, as a user calls them."""

import json
import os
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image, ImageSequence

from shared import reference
from shared.formats import read_capture
from shared.formats.cameras import camera_from
from shared.formats.ply import write_ply
from shared.pictures import psnr, to_bytes
from tests.formats.test_cameras import ENTRY
from tests.support import (
    assert_refused,
    command,
    environment,
    random_splats,
    read_png,
    some_splats,
)
from viewer.names import picture_names

SPLATS = random_splats(6, 80, 8)


@pytest.fixture
def viewer(tmp_path, in_process):
    write_ply(SPLATS, tmp_path / "a.ply")
    return lambda words: in_process("viewer.__main__", *words.split())


def test_render_every_camera_at_its_own_size(viewer, tmp_path):
    entries = [ENTRY, ENTRY | {"img_name": "../../up", "width": 77}]
    (tmp_path / "c.json").write_text(json.dumps(entries))
    viewer("render a.ply --cameras c.json --out out/x --background 0,0,1")
    paths = [tmp_path / "out" / "x" / n for n in ("side.png", "_.._up.png")]
    assert set(tmp_path.rglob("*.png")) == set(paths)
    for path, entry in zip(paths, entries, strict=True):
        expected = reference.render(SPLATS, camera_from(entry), (0, 0, 1))
        assert psnr(read_png(path), to_bytes(expected)) > 55


def test_picture_names_are_plain_and_distinct():
    names = ["a.JPG", "A.png", "/etc/x", "..", "C:\\x", "nul", "", "v1.2"]
    assert picture_names(names) == [
        *("a.png", "A-2.png", "_etc_x.png", "_.png"),
        *("C__x.png", "_nul.png", "_-2.png", "v1.2.png"),
    ]
    assert len(picture_names(["长" * 999])[0].encode()) < 255


def test_a_transparent_picture_has_straight_alpha(viewer, tmp_path):
    splat = some_splats([(0, 0, 0)], 1, (1, 0.4, 0.2), 0.6)
    write_ply(splat, tmp_path / "one.ply")
    viewer("render one.ply --transparent --size 101x101 --distance 20")
    with Image.open(tmp_path / "render.png") as image:
        assert image.getpixel((50, 50)) == (255, 102, 51, 153)
        assert image.getpixel((0, 0))[3] == 0


def test_a_gif_is_clear_where_there_is_no_splat(viewer, tmp_path):
    words = "--turntable --frames 2 --size 40x30 --distance 9 --transparent"
    viewer(f"render a.ply {words} --out t.gif")
    with Image.open(tmp_path / "t.gif") as image:
        alpha = np.array(image.convert("RGBA"))[..., 3]
    assert (alpha[0, 0], alpha.max()) == (0, 255)


@pytest.mark.parametrize("out", ["t.webp", "t.gif", "t.png"])
def test_a_turntable_goes_once_around(viewer, tmp_path, out):
    viewer(f"render a.ply --turntable --frames 4 --size 80x60 --out {out}")
    viewer("render a.ply --yaw 210 --pitch 20 --size 80x60 --out back.png")
    with Image.open(tmp_path / out) as image:
        frames = [
            np.array(f.convert("RGB")) for f in ImageSequence.Iterator(image)
        ]
    scores = [psnr(frame, read_png(tmp_path / "back.png")) for frame in frames]
    assert (len(frames), np.argmax(scores)) == (4, 2)


def test_older_frames_in_a_folder_are_kept_and_pointed_out(viewer, tmp_path):
    words = "render a.ply --turntable --size 8x8 --out run-1.5 --frames"
    assert "Note" not in viewer(f"{words} 3").stdout
    assert "from 0002.png on are older" in viewer(f"{words} 2").stdout
    assert len(list(tmp_path.glob("run-1.5/*.png"))) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="is about POSIX pipes")
def test_a_closed_pipe_ends_quietly(viewer, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [sys.executable, "-m", "viewer", "info", tmp_path / "a.ply"],
        env=environment(),
        stdout=writer,
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


def test_help_gives_the_windows_own_size(viewer):
    assert "1024x700" in viewer("view --help").stdout


def test_info(viewer):
    facts = json.loads(viewer("info a.ply --json").stdout)
    assert [facts[k] for k in ("format", "count", "degree")] == ["PLY", 80, 2]
    assert_allclose(facts["bounds"]["max"], SPLATS.centers.max(axis=0))
    assert "SH degree    2" in viewer("info a.ply").stdout


def test_convert_overwrites_only_when_told_to(viewer, tmp_path):
    (tmp_path / "b.splat").write_bytes(b"precious")
    assert_refused(viewer("convert a.ply b.splat"), "b.splat", "--overwrite")
    assert (tmp_path / "b.splat").read_bytes() == b"precious"
    result = viewer("convert a.ply b.splat --overwrite")
    assert "SH degree 2 is cut to 0" in result.stdout
    assert len(read_capture(tmp_path / "b.splat").splats) == 80


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("convert a.ply b.sog", "we write"),
        ("render a.ply --out a.ply", ".png"),
        ("render a.ply --turntable --out a.mp4", ".webp"),
        ("render a.ply --near 0", "above 0"),
        ("render a.ply --near 1e300", "is above"),
        ("render a.ply --frames 5", "needs --turntable"),
        ("render a.ply --turntable --size 16384x1", "16383"),
        ("render a.ply --cameras c.json --view v --out v.jpg", "a .png"),
        ("render a.ply --cameras c.json --out all.gif", "writes a folder"),
        ("render absent.ply --turntable --out a.ply/t.gif", "not a folder"),
        ("convert absent.ply a.ply/b.spz", "a.ply is a file, not a folder"),
        ("info absent.spz", "absent.spz"),
    ],
)
def test_refusals(viewer, tmp_path, words, cause):
    assert_refused(viewer(words), cause)
    assert [path.name for path in tmp_path.iterdir()] == ["a.ply"]


@pytest.fixture
def doctor(tmp_path):
    if sys.platform != "linux":
        pytest.skip("is about Linux")
    return partial(command, "viewer", "doctor", cwd=tmp_path)


@pytest.mark.exhaustive
def test_doctor_tries_each_renderer_and_a_window(doctor):
    healthy = doctor()
    assert healthy.returncode == 0
    assert "Quads     works" in healthy.stdout
    assert "inf dB" not in healthy.stdout
    assert "Window    none" in healthy.stdout


def test_doctor_says_how_to_get_a_driver(doctor):
    broken = doctor(GLCONTEXT_LINUX_LIBEGL="absent.so")
    assert broken.returncode == 1
    assert "apt install" in broken.stdout


@pytest.mark.exhaustive
def test_the_benchmark_prints_json(viewer, in_process):
    words = "a.ply --renderers m06,quads --size 80x60 --grid 2x1 --json"
    rows = json.loads(in_process("benchmarks.__main__", *words.split()).stdout)
    assert [(r["scene"], r["renderer"], r["splats"]) for r in rows] == [
        ("a x2", "m06", 160),
        ("a x2", "quads", 160),
    ]
    assert rows[1]["psnr"] > 55 > rows[0]["psnr"]  # m06 has no harmonics
