"""Every step of the own renderer, as the site shows it."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import moderngl
import numpy as np
import pytest
from PIL import ImageGrab
from plyfile import PlyData

from exercises.commands import start_own
from exercises.grade.grading import passes
from exercises.grade.stages import STAGES
from shared import api
from shared.formats.ply import write_ply
from shared.pictures import psnr
from shared.system.errors import WorkshopError
from tests.desktop import PATIENCE_S, wait_for
from tests.support import (
    ROOT,
    command,
    environment,
    random_splats,
    read_png,
    some_splats,
)
from tools import own

LAST = own.STEPS[-1]
LIBRARIES = {"moderngl", "numpy", "PIL", "plyfile", "pyglet"}


@pytest.fixture
def draw(ctx, monkeypatch, tmp_path):
    """Runs a step as a script, in this process and on the tests' context."""
    monkeypatch.setattr(moderngl, "create_context", lambda *_, **__: ctx)

    def draw(step, ply, cameras):
        out = tmp_path / "out.png"
        out.unlink(missing_ok=True)
        words = ["own.py", ply, cameras, out]
        monkeypatch.setattr(sys, "argv", list(map(str, words)))
        exec(own.program(step), {"__name__": "__main__"})
        return read_png(out)

    return draw


def block(page, language):
    """The first block of code in that language on an English page."""
    text = (ROOT / "docs" / "en" / page).read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("step", own.STEPS)
def test_a_step_passes_its_stages_and_fails_the_next(step, draw, tmp_path):
    # m05 draws m04's pictures in another way, which no grader can see.
    passed = min(5 if step == 4 else step, len(STAGES))
    for number, (name, scenes) in enumerate(STAGES.items(), start=1):
        right = all(
            passes(scene, draw(step, *scene.write(tmp_path)))
            for scene in scenes
        )
        assert right == (number <= passed), name
        if not right:
            break


def test_the_grade_command_runs_a_step_with_its_own_context(tmp_path):
    (tmp_path / "own.py").write_text(own.program(1), encoding="utf-8")
    words = ("grade", "--stage", "m01", "--", sys.executable, "-I", "own.py")
    result = command("exercises", *words, cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_last_step_is_short_and_stands_alone():
    program = own.program(LAST)
    assert len(program.splitlines()) < 200
    tree = ast.parse(program)
    imported = {
        (getattr(node, "module", None) or node.names[0].name)
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert imported - sys.stdlib_module_names == LIBRARIES


@pytest.mark.parametrize("name", ["plant.ply", "leica.ply", "fourth_st.spz"])
def test_the_last_step_against_gsplat(name, draw, data, tmp_path):
    ply = data / "captures" / name
    folder = data / "reference" / ply.stem
    if ply.suffix != ".ply":
        splats, ply = api.load(ply).splats, tmp_path / "scene.ply"
        write_ply(splats, ply)
    for camera in json.loads((folder / "cameras.json").read_bytes()):
        cameras = tmp_path / "cameras.json"
        cameras.write_text(json.dumps([camera]))
        expected = read_png(folder / f"{camera['img_name']}.png")
        assert psnr(draw(LAST, ply, cameras), expected) >= 55


def test_m02s_camera_is_as_the_lesson_says(draw, tmp_path):
    """The origin is at (0, -0.1, -1.5) in view space."""
    ply, cameras = tmp_path / "scene.ply", tmp_path / "cameras.json"
    cameras.write_text(block("lessons/m02.md", "json"))
    write_ply(some_splats([(0, 0, 0)], scale=0.01), ply)
    red = draw(2, ply, cameras)[..., 0]
    center = [np.average(i + 0.5, weights=red) for i in np.indices(red.shape)]
    assert center == pytest.approx([240 + 500 * 0.1 / 1.5, 320], abs=0.05)

    write_ply(some_splats([(2, 0, 0)]), ply)  # behind the camera
    assert not draw(LAST, ply, cameras).any()


def test_a_cameras_size_may_be_written_as_floats(draw, tmp_path):
    ply, cameras = tmp_path / "scene.ply", tmp_path / "cameras.json"
    text = block("lessons/m02.md", "json")
    cameras.write_text(text.replace("640", "640.0").replace("480", "480.0"))
    write_ply(some_splats([(0, 0, 0)]), ply)
    assert draw(LAST, ply, cameras).shape == (480, 640, 3)


def test_m06s_header_and_parser(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ply(random_splats(0, count=7), Path("plant.ply"))
    header = block("lessons/m06.md", "text").replace("113648", "7")
    assert Path("plant.ply").read_bytes().startswith(header.encode())
    names = {"np": np, "Path": Path}
    exec(block("lessons/m06.md", "python"), names)
    expected = PlyData.read("plant.ply", mmap=False)["vertex"].data
    assert np.array_equal(names["table"], expected)


def test_the_window_orbits_zooms_and_quits(display, tmp_path):
    """Red is on the right, green on top (-Y), and blue in the middle."""
    centers = [(-1, 0, 0), (0, -1, 0), (0, 0, 0), (1, 0, 0), (0, 1, 0)]
    colors = np.vstack([np.eye(3), np.zeros((2, 3))])
    write_ply(some_splats(centers, color=colors), tmp_path / "scene.ply")
    (tmp_path / "own.py").write_text(own.program(LAST), encoding="utf-8")
    env = environment(DISPLAY=display)

    def xdotool(*words):
        words = ["xdotool", *map(str, words)]
        return subprocess.check_output(words, env=env, timeout=PATIENCE_S)

    def shows(channel, x, y):
        def lit():
            screen = ImageGrab.grab(xdisplay=display)
            return screen.getpixel((round(x), round(y)))[channel] > 230

        wait_for(lit, f"channel {channel} at {x}, {y}")

    words = [sys.executable, "-I", "own.py", "scene.ply"]
    with subprocess.Popen(words, cwd=tmp_path, env=env) as process:
        try:
            search = ("search", "--sync", "--onlyvisible", "--name", "splats")
            window = int(xdotool(*search))
            xdotool("windowmove", window, 0, 0, "windowfocus", window)
            # The camera starts 6 away, 0.3 radians above the level.
            focal = 300 / np.tan(np.radians(25))
            shows(0, 400 + focal / 6, 300)
            rise = focal * np.cos(0.3) / (6 - np.sin(0.3))
            shows(1, 400, 300 - rise)
            # 200 pixels to the radian: half a turn puts red on the left.
            xdotool("mousemove", 50, 50, "mousedown", 1)
            xdotool("mousemove", 678, 50, "mouseup", 1)
            shows(0, 400 - focal / 6, 300)
            xdotool("click", "--repeat", 4, 4)
            shows(0, 400 - focal / (6 * 0.9**4), 300)
            xdotool("windowsize", window, 1000, 900)
            shows(2, 500, 450)
            xdotool("key", "Escape")
            assert process.wait(PATIENCE_S) == 0
        finally:
            process.kill()


def test_a_passage_must_be_found_once():
    assert own.passage(1, "target.use", "clear").splitlines() == [
        "target.use()",
        "target.clear(0, 0, 0, 1)",
    ]
    for words in [("pyglet",), ("target",), ("target.use", "import")]:
        with pytest.raises(WorkshopError):
            own.passage(1, *words)


def test_start_makes_an_empty_file_and_never_overwrites(tmp_path, capsys):
    path = tmp_path / "my_work" / "own.py"
    assert command("exercises", "start", "own", cwd=tmp_path).returncode == 0
    assert path.read_bytes() == b""
    path.write_bytes(b"mine")
    start_own(path.parent, "zh")
    assert path.read_bytes() == b"mine"
    assert "保持原样" in capsys.readouterr().out
