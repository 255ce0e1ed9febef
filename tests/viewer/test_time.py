"""Scenes that move, in the viewer's commands and in its window."""

import json

import numpy as np
import pytest
from PIL import Image

from shared import api
from shared.app.playback import Playback
from tests.desktop import running, wait_for
from tests.formats import files
from tests.support import assert_refused, read_png, some_splats
from tests.viewer.test_window import FRONT, red_at

SMALL = FRONT | {"width": 64, "height": 48, "fx": 50, "fy": 50}


@pytest.fixture
def clips(tmp_path):
    """A red splat that goes from x = -1 to 1, as a file and as five frames."""
    row = {"x": 0, "y": 0, "z": 0, "opacity": 9, "time": 0.5}
    row |= files.numbered("scale", [-2.3] * 3) | {"log_duration": 9}
    row |= files.numbered("rot", (1, 0, 0, 0))
    row |= files.numbered("f_dc", (1.7, -2, -2))
    row |= files.numbered("velocity", (2, 0, 0))
    content = files.ply({"vertex": ("float", "f", row, 1)})
    content = content.replace(b"element", b"comment n_frames 5\nelement")
    (tmp_path / "a.ply").write_bytes(content)
    for n, x in enumerate(np.linspace(-1, 1, 5)):
        frame = some_splats([(x, 0, 0)], color=(1, 0, 0))
        api.save(frame, tmp_path / "film" / f"{n}.ply")
    for name, entry in (("c", FRONT), ("small", SMALL)):
        (tmp_path / f"{name}.json").write_text(json.dumps([entry]))


@pytest.fixture
def viewer(clips, in_process):
    return lambda words: in_process("viewer.__main__", *words.split())


def x_in(path):
    """Where the splat is in the world, from a picture of SMALL's."""
    red = read_png(path)[..., 0].sum(axis=0)
    return (np.average(np.arange(64) + 0.5, weights=red) - 32) * 4 / 50


@pytest.mark.parametrize("source", ["a.ply", "film"])
def test_render_info_and_convert(viewer, tmp_path, source):
    render = f"render {source} --cameras small.json --view front"
    viewer(f"{render} --out out")
    found = [x_in(path) for path in sorted(tmp_path.glob("out/*"))]
    assert found == pytest.approx([-1, -0.5, 0, 0.5, 1], abs=0.01)
    viewer(f"{render} --time 0.75")
    assert x_in("render.png") == pytest.approx(0.5, abs=0.01)
    assert "this is time 0" in viewer(f"{render} --out first.png").stdout
    viewer(render)
    viewer(f"{render} --frames 2 --out two.png")
    with Image.open("clip.webp") as clip, Image.open("two.png") as two:
        assert (clip.n_frames, two.n_frames) == (5, 2)
        assert two.info["duration"] == 83  # 5 frames at 30 a second, over 2

    facts = json.loads(viewer(f"info {source} --json").stdout)
    assert (facts["moves"], facts["frames"]) == (True, 5)
    viewer(f"convert {source} still.ply --time 0.25")
    still = api.load("still.ply")
    assert (still.moves, still.splats.centers[0, 0]) == (False, -0.5)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("convert a.ply b.ply", "pick a moment"),
        ("render a.ply --time 1.5", "not from 0 to 1"),
        ("render a.ply --time nan", "--time"),
        ("render a.ply --time 0 --frames 3", "--frames needs"),
        ("render a.ply --time 0 --out a.gif", "a still is a .png"),
        ("render film/0.ply --out a.gif", "a still is a .png"),
        ("render film/0.ply --frames 3", "--frames needs"),
    ],
)
def test_refusals(viewer, words, cause):
    assert_refused(viewer(words), cause)


def test_a_clip_keeps_to_the_clock_and_a_sequence_skips_no_frame():
    clip = Playback(61)
    clip.play(1.5)
    assert clip.time == pytest.approx(0.75)
    clip.play(1)
    assert clip.time == pytest.approx(14 / 60)
    sequence, times = Playback(3, whole_frames=True), []
    for _ in range(4):
        sequence.play(10)
        times.append(sequence.time)
    assert times == [0.5, 1, 0, 0.5]


@pytest.mark.parametrize("source", ["a.ply", "film"])
def test_the_timeline(clips, display, tmp_path, source):
    words = f"view {source} --cameras c.json --size 640x480 --time 0.5"
    with running(display, tmp_path, "viewer", *words.split()) as app:

        def x():
            return pytest.approx((red_at(app)[0] - 320) * 4 / 500, abs=0.01)

        assert x() == 0
        app.press("l")
        assert x() == 0.5
        app.xdotool("mousemove", 382, 240, "click", 1)
        app.wait_for_text("Pixel (382, 240): 1 splat,")
        app.drag((500, 468), (171, 440))  # the track is from 34 to 584
        assert x() == -0.5
        app.press("v", "j")  # the depth view follows too
        assert x() == -1
        app.xdotool("mousemove", 15, 468, "click", 1)
        wait_for(lambda: x() != -1, "it to play")


def test_a_damaged_frame_pauses_the_window(clips, display, tmp_path):
    (tmp_path / "film" / "3.ply").write_bytes(b"")
    words = "view film --cameras c.json --size 640x480"
    with running(display, tmp_path, "viewer", *words.split()) as app:
        app.wait_for_text("3.ply: the file is empty")
        assert red_at(app)[0] == pytest.approx(320, abs=1)
