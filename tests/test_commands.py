"""The milestones as commands: options, pictures on disk, and errors."""

import sys

import pytest

from milestones import m05
from shared.formats.ply import write_ply
from shared.pictures import psnr, to_bytes
from shared.scenes.orbit import Orbit
from shared.scenes.toy import PAIR
from tests.support import (
    assert_refused,
    command,
    paint,
    read_png,
)

linux = pytest.mark.skipif(sys.platform != "linux", reason="is about Linux")


@pytest.mark.parametrize("name", [f"m{n:02}" for n in (*range(1, 10), 13)])
def test_each_milestone_runs_on_opengl_3_3(tmp_path, name):
    result = command(
        f"milestones.{name}",
        *("--out", "a folder/图.png", "--size", "160x120"),
        cwd=tmp_path,
        MESA_GL_VERSION_OVERRIDE="3.3",
        MESA_GLSL_VERSION_OVERRIDE="330",
    )
    assert (result.returncode, result.stderr) == (0, "")
    picture = read_png(tmp_path / "a folder" / "图.png")
    assert picture.shape == (120, 160, 3)
    assert picture.max() > 150


@linux
def test_m10_and_the_viewer_draw_on_a_macs_opengl(tmp_path):
    write_ply(PAIR, tmp_path / "a.ply")
    mac = {"MESA_GL_VERSION_OVERRIDE": "4.1"}
    words = ("a.ply", "--size", "80x60", "--out", "a.png")
    result = command("milestones.m10", *words, cwd=tmp_path, **mac)
    assert "NumPy blended" in result.stdout
    assert read_png(tmp_path / "a.png").max() > 150
    result = command(
        "viewer", "render", "a.ply", "--size", "80x60", cwd=tmp_path, **mac
    )
    assert result.returncode == 0


def test_the_options_reach_the_picture(gpu, in_process, tmp_path):
    words = (
        "--yaw -70 --pitch -10 --distance 6 --size 200x100 "
        "--background 0.2,0.4,1 --press q --out a.png"
    )
    camera = Orbit(-70, -10, 6).camera((200, 100))
    expected = to_bytes(paint(gpu, m05.draw, camera, "Q", (0.2, 0.4, 1)))
    in_process("milestones.m05", *words.split())
    picture = read_png(tmp_path / "a.png")
    assert psnr(picture, expected) > 60
    assert list(picture[0, 0]) == [51, 102, 255]


@pytest.mark.parametrize(("up", "on_top"), [("-y", True), ("y", False)])
def test_up_turns_the_island(in_process, tmp_path, up, on_top):
    words = f"--up {up} --pitch 0 --size 160x120 --out a.png"
    in_process("milestones.m06", *words.split())
    widths = (read_png(tmp_path / "a.png").max(axis=2) > 40).sum(axis=1)
    assert (widths.argmax() > 60) == on_top  # the sea is the widest part


@linux
def test_with_no_display_it_writes_a_png_and_says_where(tmp_path):
    result = command("milestones.m02", cwd=tmp_path)
    assert result.returncode == 0
    assert str(tmp_path / "m02.png") in result.stdout
    assert read_png(tmp_path / "m02.png").shape == (480, 640, 3)


@linux
def test_with_no_opengl_it_says_what_to_install(tmp_path):
    result = command(
        "milestones.m01", cwd=tmp_path, GLCONTEXT_LINUX_LIBEGL="absent.so"
    )
    assert_refused(result, "OpenGL 3.3", "apt install")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("m05 --size 0x4", "WIDTHxHEIGHT"),
        ("m05 --yaw nan", "--yaw"),
        ("m05 --distance 0.1", "--distance must be 2.5 to 50"),
        ("m05 --background 255,0,0", "0 to 1"),
        ("m05 --press z", "no key Z"),
        ("m05 --out scene.ply", "PNG"),
        ("m06 absent.ply", "absent.ply: No such file"),
        ("m06 --up w", "-y"),
        ("m06 --view front", "--cameras"),
    ],
)
def test_bad_input_gets_one_line(in_process, tmp_path, words, cause):
    name, *rest = words.split()
    result = in_process(f"milestones.{name}", *rest)
    assert_refused(result, cause)
    assert len(result.stderr.splitlines()) == 1
    assert not list(tmp_path.iterdir())
