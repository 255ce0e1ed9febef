"""The command, with real programs: right, wrong and broken."""

import json
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from numpy.testing import assert_array_equal

from exercises.__main__ import main
from exercises.grade import report
from exercises.grade.grading import expected, grade
from exercises.grade.mistakes import MISTAKES
from exercises.grade.stages import STAGES
from shared.system.language import LANGUAGES
from tests.desktop import wait_for
from tests.support import ROOT, command, environment, read_png, require

HERE = Path(__file__).parent
PLAIN = [sys.executable, str(HERE / "plain_renderer.py")]
SAVE = (
    "import sys, PIL.Image as I; I.new('RGB', {}, 'gray').save(sys.argv[3]{})"
)


def python(code):
    return [sys.executable, "-c", code]


@pytest.fixture
def node():
    require(shutil.which("node"), "Node.js")
    return ["node", str(HERE / "renderer.mjs")]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run the command in this process: its exit code and what it printed."""

    def run(*words):
        monkeypatch.chdir(tmp_path)
        argv = ["exercises", "--lang", "en", "grade", *words]
        monkeypatch.setattr(sys, "argv", argv)
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out

    return run


def flowed(text):
    return " ".join(text.split())


def test_a_javascript_renderer_passes_every_stage(run, node):
    code, out = run("--json", "--", *node)
    result = json.loads(out)
    assert (code, result["passed"]) == (0, True)
    assert [stage.pop("name") for stage in result["stages"]] == list(STAGES)
    for stage in result["stages"]:
        assert stage.pop("psnr") > 50
        assert stage == {"passed": True, "mistake": None}


def test_it_needs_no_opengl_and_no_data(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys; sys.modules['glcontext'] = None"
    )
    words = ["grade", "--lang", "en", "--stage", "m03", "--", *PLAIN]
    result = command(
        "exercises",
        *words,
        cwd=tmp_path,
        PYTHONPATH=f"{tmp_path}{os.pathsep}{ROOT}",
        SPLAT_WORKSHOP_DATA=tmp_path / "none",
    )
    assert result.returncode == 0
    assert "Stages passed: 1 of 1." in result.stdout
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    ("stage", "mistake"),
    [
        ("m01", "half_pixel"),
        ("m02", "camera_transposed"),
        ("m04", "no_blur"),
        ("m05", "level_lost"),
        ("m07", "no_clamp"),
        ("m08", "towards_camera"),
    ],
)
def test_a_mistake_in_javascript_is_named(node, monkeypatch, stage, mistake):
    monkeypatch.setenv("MISTAKE", mistake)
    (verdict,) = grade(node, [stage])
    assert (verdict.passed, verdict.mistake) == (False, mistake)


def test_a_failure_leaves_pictures_until_it_is_mended(
    run, node, monkeypatch, tmp_path
):
    monkeypatch.setenv("MISTAKE", "xyzw")
    code, out = run("--stage", "m06", "--lang", "zh", "--", *node)
    assert code == 1
    assert "四元数" in out
    assert "/zh/lessons/m06/#activate_rotation" in out
    folder = tmp_path / "my_work" / "grade" / "m06"
    right = read_png(folder / "expected.png")
    assert_array_equal(right, expected(STAGES["m06"][0]))
    assert (read_png(folder / "yours.png") != right).any()
    assert read_png(folder / "compare.png").shape[1] > 3 * right.shape[1]

    (folder / "notes.txt").write_text("mine")
    monkeypatch.delenv("MISTAKE")
    assert run("--stage", "m06", "--", *node)[0] == 0
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]


def test_it_says_when_no_mistake_matches(run):
    program = python(SAVE.format((160, 120), ""))
    code, out = run("--stage", "m03", "--", *program)
    assert code == 1
    assert f"None of the {len(MISTAKES)} known mistakes" in out


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (python("print('so far'); 1/0"), ["code 1", "so far", "ZeroDivision"]),
        (python("print('done')"), ["wrote no picture", "done"]),
        (python(SAVE.format((12, 16), "")), ["12x16", "160x120"]),
        (python(SAVE.format((160, 120), ", 'BMP'")), ["not a PNG"]),
        (python("import os; os.write(2, b'\\xff{x}')"), ["\ufffd{x}"]),
        (python("input()"), ["EOFError"]),
        (["no-such-renderer"], ["`no-such-renderer` could not be started"]),
    ],
)
def test_a_broken_program_gets_a_plain_message(run, program, words):
    code, out = run("--stage", "m01", "--", *program)
    assert code == 1
    assert all(word in flowed(out) for word in words)


def test_the_programs_own_options_reach_it(run):
    own = ["--json", "--up", "-y", "--", "a b"]
    program = python("import sys; print(sys.argv[1:-3])")
    assert str(own) in run("--stage", "m01", "--", *program, *own)[1]


def test_only_the_end_of_a_flood_is_shown(run):
    flood = python("print('x' * 3_000_000); print('the end')")
    _, out = run("--stage", "m01", "--", *flood)
    assert "the end" in out
    assert len(out) < 20_000


def test_a_hang_ends_the_run():
    first, *rest = grade(python("import time; time.sleep(100)"), timeout_s=0.1)
    assert "did not finish in 0.1 s" in report.cause(first, "en")
    assert not any(verdict.passed or verdict.scene for verdict in rest)


@pytest.mark.exhaustive
def test_a_hang_ends_the_whole_tree():
    hang = """
import subprocess, sys, time
for detached in (False, True):
    sleep = [sys.executable, "-c", "import time; time.sleep(100)"]
    print(subprocess.Popen(sleep, start_new_session=detached).pid)
time.sleep(100)
"""
    first, *_ = grade(python(hang), timeout_s=3)
    one, other = map(int, first.trouble.output.split())
    for pid in (one, other):
        with suppress(psutil.NoSuchProcess):
            child = psutil.Process(pid)
            psutil.wait_procs([child], timeout=0.5)
            assert child.status() == psutil.STATUS_ZOMBIE


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform == "win32", reason="`kill` is final there")
def test_killing_the_grader_ends_the_program(tmp_path):
    program = python("import time; time.sleep(100)")
    words = [sys.executable, "-m", "exercises", "grade", "--", *program]
    with psutil.Popen(words, cwd=tmp_path, env=environment()) as grader:
        wait_for(grader.children, "the program")
        (child,) = grader.children()
        wait_for(lambda: grader.status() == psutil.STATUS_SLEEPING, "a wait")
        grader.terminate()
    assert not child.is_running()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "name the program"),
        (["--stage", "m09", "--", "x"], "m08"),
        (["--timeout", "0", "--", "x"], "--timeout"),
    ],
)
def test_bad_options_are_refused(run, words, complaint):
    assert complaint in run(*words)[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_there_and_every_link_has_its_anchor(language):
    texts = report.texts("grade_mistakes")
    assert texts.keys() == MISTAKES.keys()
    assert all(text[language] for text in texts.values())
    for text in report.texts("grade").values():
        blanks = [sorted(re.findall(r"{\w+}", text[k])) for k in LANGUAGES]
        assert blanks[0] == blanks[1]
    links = [text["link"] for text in texts.values()]
    links += [report.CONTRACT_LINK, *map(report.UNKNOWN_LINK.format, STAGES)]
    for link in links:
        page, anchor = link.split("/#")
        source = ROOT / "docs" / language / f"{page}.md"
        assert f"{{#{anchor}}}" in source.read_text(encoding="utf-8"), link
