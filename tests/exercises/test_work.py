"""The milestones with `--work`."""

from dataclasses import replace

import numpy as np
import pytest

from exercises.task import GLSL, NUMPY
from milestones import m04
from shared.formats.ply import write_ply
from shared.pictures import psnr, to_bytes
from shared.scenes.toy import PAIR, PAIR_ORBIT
from tests.desktop import running, wait_for
from tests.exercises.learner import begin, rewrite
from tests.support import assert_refused, command, paint, read_png

# Stored work must open in every later release, so this is typed out.
STORED = {
    "m04.py": """
import numpy as np
from shared.arrays import Floats
from shared.covariance import BLUR_VARIANCE
__all__ = ["screen_covariance", "to_conic"]
def screen_covariance(axes_px: Floats) -> Floats:
    raise NotImplementedError
def to_conic(covariance: Floats) -> Floats:
    return np.linalg.inv(covariance) * 4
def box_sigma(mine):
    return "a helper that happens to share a name with the course's"
""",
    "lib/mahalanobis_sq.glsl": """
float mahalanobis_sq(vec2 d, mat2 conic) { return dot(d, conic * d) / 4.0; }
""",
}


def test_stored_numpy_and_glsl_both_take_effect(gpu, tmp_path):
    """Their two factors of 4 cancel only if both do."""
    for name, text in STORED.items():
        path = tmp_path / "old" / "m04" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    words = (
        "--work old --out a.png --size 161x120 --background 0,0.2,0 --press q"
    )
    result = command(
        "milestones.m04", *words.split(), cwd=tmp_path, LC_ALL="C"
    )
    assert "course's is used: screen_covariance (NumPy)" in result.stdout
    camera = PAIR_ORBIT.camera((161, 120))
    expected = to_bytes(paint(gpu, m04.draw, camera, "Q", (0, 0.2, 0)))
    assert psnr(read_png(tmp_path / "a.png"), expected) > 60


def drawn(tmp_path, name, *more):
    words = ("--out", "a.png", "--size", "120x90", *more)
    result = command(f"milestones.{name}", *words, cwd=tmp_path, LC_ALL="C")
    assert result.returncode == 0, result.stderr
    notes = [line.partition(": ") for line in result.stdout.splitlines()]
    return read_png(tmp_path / "a.png"), {a: b for a, _, b in notes}


def test_earlier_work_is_used_where_it_passes(tmp_path):
    m01, m02 = begin(tmp_path, "m01"), begin(tmp_path, "m02")
    m04 = begin(tmp_path, "m04", solved=False)
    begin(tmp_path, "m05")  # later, and so not used
    # Right on the checker's inputs, and marked so that a picture shows them.
    (m01 / "lib" / "helper.glsl").write_text("const float FAR = 13.0;")
    (m01 / "lib" / "gaussian.glsl").write_text(
        '#include "lib/helper.glsl"\n'
        "float gaussian(float r) { return r > FAR ? 1.0 : exp(-r / 2.0); }"
    )
    rewrite(m01, "premultiply", GLSL, "return vec4(0, 1, 0, 1);")  # wrong
    rewrite(m02, "back_to_front", NUMPY, "return np.argsort(depth)")  # wrong
    (m04 / "lib" / "to_conic.glsl").write_text(
        "mat2 to_conic(mat2 c) { return c; }"
    )

    right, _ = drawn(tmp_path, "m04")
    picture, notes = drawn(tmp_path, "m04", "--work", "my_work")
    changed = (picture != right).any(axis=-1)
    assert changed.sum() > 100  # the quads' corners, and nothing nearer in
    assert not (picture == (0, 255, 0)).all(axis=-1).any()
    used = notes["Used, from your earlier milestones"]
    assert "view_depth (NumPy)" in used
    assert "gaussian" in used.partition(";")[2]
    assert "over" in notes["Not used, from your earlier milestones"]
    assert notes["Not right yet, so left out"] == (
        "back_to_front (NumPy); premultiply (GLSL)"
    )
    assert notes["Not written yet, so the course's is used"].endswith(
        "; mahalanobis_sq (GLSL)"
    )
    idle = notes["Not used here, so only `check` can find a mistake in"]
    assert idle == "to_conic (GLSL)"
    assert "eigenvalues" not in str(notes)


@pytest.mark.exhaustive
def test_earlier_files_that_clash_give_way_to_the_course(tmp_path):
    folder = begin(tmp_path, "m01")
    for name in ("gaussian", "premultiply"):
        with (folder / "lib" / f"{name}.glsl").open("a") as file:
            file.write("float twice(float x) { return 2.0 * x; }")
    picture, notes = drawn(tmp_path, "m02", "--work", "my_work")
    assert "earlier GLSL does not compile" in str(notes)
    assert (picture == drawn(tmp_path, "m02")[0]).all()


@pytest.mark.exhaustive
def test_a_sample_is_announced_once(data, tmp_path):
    begin(tmp_path, "m06")
    words = ("--sample", "house", "--work", "my_work", "--out", "a.png")
    result = command("milestones.m06", *words, cwd=tmp_path)
    for news in ("SH degree", "BSD licence", "Reading"):
        assert (result.stdout + result.stderr).count(news) == 1


def test_with_no_window_a_mistake_is_an_error(tmp_path):
    place = rewrite(begin(tmp_path, "m02"), "view_depth", NUMPY, "return z")
    words = ("--work", "my_work", "--out", "a.png")
    assert_refused(command("milestones.m02", *words, cwd=tmp_path), place)
    assert not (tmp_path / "a.png").exists()


def test_the_window_reloads_and_outlives_mistakes(display, tmp_path):
    write_ply(replace(PAIR, colors=np.ones((2, 3))), tmp_path / "white.ply")
    folder = begin(tmp_path, "m06")
    words = ("white.ply", "--work", "my_work", "--size", "200x150")

    def shows(lit):
        above_caption = app.screen((200, 100))
        return list(above_caption.max(axis=(0, 1)) > 100) == lit

    with running(
        display, tmp_path, "milestones.m06", *words, LC_ALL="C"
    ) as app:
        wait_for(lambda: shows([1, 1, 1]), "white splats")
        # This one runs as the file is read, not as it is drawn.
        rewrite(folder, "activate_color", NUMPY, "return f_dc * (1, 0, 0)")
        wait_for(lambda: shows([1, 0, 0]), "red splats")

        place = rewrite(folder, "splat_alpha", GLSL, "return oops;")
        app.wait_for_text("last good picture")
        assert place in app.output
        assert shows([1, 0, 0])

        begin(tmp_path, "m06")
        wait_for(lambda: shows([1, 1, 1]), "white splats again")
