"""The viewer's real window, under Xvfb."""

import json
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shared import reference
from shared.formats.cameras import camera_from
from shared.formats.ply import write_ply
from shared.pictures import psnr, to_bytes
from tests.desktop import running, wait_for
from tests.support import some_splats
from tests.viewer.drop import drop

SIZE = (640, 480)
# From FRONT, the red one is at pixel (420, 340) and the blue at (220, 290).
SPLATS = some_splats(
    [(0.8, 0.8, 0), (-0.8, 0.4, 0)], 0.1, [(1, 0, 0), (0, 0, 1)]
)
FRONT = {
    "img_name": "front",
    "width": 640, "height": 480, "fx": 500, "fy": 500,
    "position": [0, 0, -4], "rotation": np.eye(3).tolist(),
}  # fmt: skip
NEARER = FRONT | {"img_name": "nearer", "position": [0.3, 0.3, -3]}


@pytest.fixture
def app(display, tmp_path):
    write_ply(SPLATS, tmp_path / "a.ply")
    (tmp_path / "c.json").write_text(json.dumps([FRONT, NEARER]))
    words = "view a.ply --cameras c.json --size 640x480"
    with running(display, tmp_path, "viewer", *words.split()) as app:
        yield app


def shows(app, entry, splats=SPLATS, background=(0, 0, 0)):
    expected = reference.render(splats, camera_from(entry), background)
    return psnr(app.screenshot(), to_bytes(expected)) > 55


def red_at(app):
    red = app.screenshot()[..., 0].astype(float)
    y, x = np.indices(red.shape) + 0.5
    return np.average(x, weights=red), np.average(y, weights=red)


def test_moving_the_camera(app):
    assert shows(app, FRONT)
    app.press("n")
    assert shows(app, NEARER)
    app.press("m")
    app.drag((500, 200), (460, 230), button=3)
    assert_allclose(red_at(app), (380, 370), atol=1)
    app.press("Home", "d")
    assert red_at(app)[0] < 415
    app.press("Home")
    app.xdotool(
        "mousemove", 420, 340, "click", "--repeat", 2, "--delay", 30, 1
    )
    app.wait_for_text("Pivot at 0.8")
    app.drag((500, 200), (400, 230))
    assert_allclose(red_at(app), (320, 240), atol=1.5)
    app.press("f")
    app.drag((500, 200), (520, 200))  # 6 degrees to the right
    assert_allclose(red_at(app), (320 - 500 * np.tan(np.pi / 30), 240), atol=2)
    app.press("u")
    app.wait_for_text("Up is +y")
    assert red_at(app)[1] < 240


def test_the_panel_and_the_inspector(app):
    wait_for(lambda: app.screen(SIZE)[4, 4].any(), "the panel")
    app.xdotool("mousemove", 420, 340, "click", 1)
    app.wait_for_text("Pixel (420, 340): 1 splat,")
    app.wait_for_text("splat 0, depth 4, alpha 0.990, share 99.0%")
    app.wait_for_text("[162.8  -6.25;  -6.25  162.8]")

    app.xdotool("mousemove", 260, 125, "click", 1)  # the white backdrop
    app.press("z")
    half = replace(SPLATS, scales=SPLATS.scales / 2)
    assert shows(app, FRONT, half, (1, 1, 1))
    app.press("b")
    middles = []
    for _ in range(3):
        app.press("v")
        middles.append(app.screenshot()[340, 420].tolist())
    depth, ellipse, overdraw = middles
    assert min(depth) > 30
    assert (ellipse, overdraw) == ([255, 0, 0], [5, 1, 0])
    app.press("Tab")
    wait_for(lambda: not app.screen(SIZE)[4, 4].any(), "no panel")


def test_a_click_on_a_hidpi_screen(hidpi_display, tmp_path):
    write_ply(SPLATS, tmp_path / "a.ply")
    (tmp_path / "c.json").write_text(json.dumps([FRONT]))
    words = "view a.ply --cameras c.json --size 640x480"
    with running(hidpi_display, tmp_path, "viewer", *words.split()) as app:
        app.xdotool("mousemove", 840, 680, "click", 1)
        app.wait_for_text("Pixel (840, 680): 1 splat,")


def test_a_dropped_file_opens_and_a_bad_one_changes_nothing(app, tmp_path):
    (tmp_path / "bad.ply").write_text("<html>")
    drop(app, tmp_path / "bad.ply")
    app.wait_for_text("web page")
    assert shows(app, FRONT)
    green = replace(SPLATS, colors=np.array([(0, 1, 0)] * 2))
    write_ply(green, tmp_path / "我的 scan.ply")
    drop(app, tmp_path / "我的 scan.ply")
    app.wait_for_text("Opened")
    drop(app, tmp_path / "c.json")
    app.wait_for_text("Opened", 2)
    assert shows(app, FRONT, green)


def test_stepping_starts_at_the_view_and_the_title_names_it(display, tmp_path):
    name = "a\udcff.ply"  # not UTF-8, as from an old archive
    write_ply(SPLATS, tmp_path / name)
    entries = [FRONT | {"img_name": f"照片{n}.jpg"} for n in (1, 2, 3)]
    (tmp_path / "c.json").write_text(json.dumps(entries))
    words = ("view", name, "--cameras", "c.json", "--view", "照片2")
    with running(display, tmp_path, "viewer", *words) as app:
        app.press("n")
        app.wait_for_text("Camera 3 of 3")
        title = ["照片3.jpg", "-", "a?.ply"]
        wait_for(lambda: app.xdotool("getwindowname", app.id) == title, title)
