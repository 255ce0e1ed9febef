"""Code that does not run gets its file and line, and nothing of ours."""

from contextlib import closing

import numpy as np
import pytest

from exercises import attempt, catalog, judge, report
from exercises.task import GLSL, NUMPY, close
from shared.work import python
from shared.work.child import Child
from shared.work.errors import StuckError, WorkError
from tests.exercises.learner import begin, rewrite, verdict_on


def said(verdict):
    return "\n".join(report.details("m02", verdict, "en"))


@pytest.mark.parametrize(
    ("side", "body", "words"),
    [
        (NUMPY, "return 1 +", "SyntaxError"),
        (NUMPY, "return pointclip", "NameError"),
        (NUMPY, "return np.linalg.inv(viewport)", "LinAlgError"),
        (NUMPY, "raise SystemExit(0)", "SystemExit"),
        (NUMPY, "return point_clip[:, :2]", "v[..., 0]"),
        (GLSL, "return pointclip.xy;", "pointclip"),
    ],
)
def test_an_error_gives_its_line(child, tmp_path, side, body, words):
    verdict, place = verdict_on(child, tmp_path, "clip_to_px", side, body)
    assert verdict.outcome.error.place.endswith(place)
    assert words in said(verdict)
    assert "Traceback" not in said(verdict)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("print('w is', point_clip[3])", "w is 5.0"),
        ("pass", "`return`"),
        ("return point_clip", "shape (4,), and should return (2,)"),
        ("return ['x', 'y']", "real numbers"),
        (
            "x, y, z, w = point_clip\n"
            "return (np.array([x, y]) / w + 1) * viewport / 2",
            "right for one input",
        ),
    ],
)
def test_a_result_of_the_wrong_form(child, tmp_path, body, words):
    verdict, _ = verdict_on(child, tmp_path, "clip_to_px", NUMPY, body)
    assert "m02.py:" in said(verdict)
    assert words in said(verdict)


def test_a_missing_file_or_function(child, tmp_path):
    folder = begin(tmp_path, "m03")
    (folder / "m03.py").write_text("from shared.projection import *\n")
    (folder / "lib" / "project_axis.glsl").unlink()
    numpy, glsl, *_ = judge.check(catalog.exercise("m03"), folder, child, 60)
    assert "defines no function project_axis" in said(numpy)
    assert "missing" in said(glsl)


def test_an_endless_loop_or_a_crash_ends_in_a_message(tmp_path):
    folder = begin(tmp_path / "图", "m01")
    place = rewrite(folder, "quad_corner", NUMPY, "while True: print(1)")
    rewrite(folder, "gaussian", NUMPY, "import os; os._exit(3)")
    path = folder / "m01.py"
    with closing(Child()) as child:
        child.call(path, 60, attempt.run, folder, "over", NUMPY)  # warm up
        with pytest.raises(StuckError, match="endless loop") as stuck:
            child.call(path, 0.3, attempt.run, folder, "quad_corner", NUMPY)
        assert stuck.value.place.endswith(place)
        with pytest.raises(WorkError, match="crashed"):
            child.call(path, 60, attempt.run, folder, "gaussian", NUMPY)


@pytest.mark.exhaustive
def test_a_loop_that_holds_pythons_lock_is_stopped_too(tmp_path):
    folder = begin(tmp_path, "m01")
    place = rewrite(folder, "gaussian", NUMPY, "sum(range(10**15))")
    job = (attempt.run, folder, "gaussian", NUMPY)
    with closing(Child()) as child, pytest.raises(StuckError) as stuck:
        child.call(folder / "m01.py", 2, *job)
    assert stuck.value.place.endswith(place)


def test_an_endless_shader_ends_in_a_message(child, tmp_path):
    # Some drivers end such a loop themselves, and the result is then wrong.
    body = "float x = distance_sq;\nwhile (x >= 0.0) x += 1.0;\nreturn x;"
    verdict, _ = verdict_on(child, tmp_path, "gaussian", GLSL, body, 5)
    assert not verdict.passed
    assert "gaussian.glsl" in said(verdict)
    assert "endless loop" in said(verdict)


def test_several_results_and_integers(tmp_path):
    expected = (np.arange(2), np.zeros(3))

    def call(result):
        return python.call(tmp_path, lambda: result, (), expected)

    assert close(call([[0, 1], (0, 0, 0)]), expected)
    assert not close(call([[1, 0], (0, 0, 0)]), expected)
    with pytest.raises(WorkError, match="2 values"):
        call(np.zeros(3))
    with pytest.raises(WorkError, match="integers"):
        call((np.zeros(2), np.zeros(3)))
