"""`python -m exercises`, as a learner types it."""

import subprocess
import sys

import pytest

from exercises import catalog, commands
from exercises.task import GLSL
from shared.system.language import locale_language
from tests.desktop import wait_for
from tests.exercises.learner import begin, rewrite
from tests.support import assert_refused, command, environment, read_png


def test_from_start_to_done(tmp_path):
    def run(words):
        return command("exercises", *words.split(), cwd=tmp_path, LC_ALL="C")

    folder = tmp_path / "my_work" / "m01"
    assert run("start m01").returncode == 0
    assert "lib/gaussian.glsl" in run("solution m01 --apply").stdout.replace(
        "\\", "/"
    )
    rewrite(folder, "premultiply", GLSL, "return vec4(color, alpha);")

    failed = run("check m01 --lang zh")
    assert (failed.returncode, failed.stderr) == (1, "")
    for words in (
        "没有预乘 alpha",
        "[0.25, 0.15, 0.05, 0.25]",
        "check-glsl.png",
    ):
        assert words in failed.stdout
    sheet = read_png(folder / "check-glsl.png")
    expected, yours, difference = (
        sheet[-30, 60 + 326 * panel] for panel in range(3)
    )
    assert expected.max() < 5  # a corner of the orange quad
    assert min(yours[0], difference[0]) > 250

    begin(tmp_path, "m01")
    assert run("check m01").returncode == 0
    assert not (folder / "check-glsl.png").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [("check m03", "exercises start m03"), ("hint m03 over", "project_axis")],
)
def test_bad_input_gets_one_line(in_process, tmp_path, words, cause):
    result = in_process("exercises.__main__", *words.split())
    assert_refused(result, cause)
    assert len(result.stderr.splitlines()) == 1
    assert not list(tmp_path.iterdir())


def test_work_is_never_lost(tmp_path, capsys):
    folder = begin(tmp_path, "m03", solved=False)
    path = folder / "m03.py"
    first, second = "# 我的\r\n".encode("gbk"), b"# second"
    path.write_bytes(first)
    commands.start(folder, "en", again=False)
    assert path.read_bytes() == first
    assert f"Kept {path}" in capsys.readouterr().out

    commands.apply_solution(folder, "en")
    assert "m03.py.1.bak" in capsys.readouterr().out
    path.write_bytes(second)
    commands.start(folder, "en", again=True)
    assert (folder / "m03.py.1.bak").read_bytes() == first
    assert (folder / "m03.py.2.bak").read_bytes() == second
    assert b"NotImplementedError" in path.read_bytes()


def test_hints_come_one_at_a_time(tmp_path, capsys):
    for shown in (1, 2, 3, 3):
        commands.hint(tmp_path / "m03", None, "en")
        assert capsys.readouterr().out.count("project_axis, hint") == shown


def test_list_shows_progress(tmp_path, capsys):
    folder = begin(tmp_path, "m03")
    rewrite(folder, "project_axis", GLSL, "return viewport;")
    commands.list_progress(folder.parent, catalog.NAMES, "en")
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(catalog.NAMES)
    assert lines[0].endswith("not started")
    assert lines[2].endswith("2 of 4 right")


def test_watch_checks_again_on_a_save(tmp_path):
    begin(tmp_path, "m03", solved=False)
    log = tmp_path / "output.txt"
    words = "-m exercises check m03 --watch --lang en"
    with (
        log.open("w") as output,
        subprocess.Popen(
            [sys.executable, *words.split()],
            cwd=tmp_path,
            env=environment(),
            stdout=output,
        ) as process,
    ):
        try:
            wait_for(lambda: b"Watching" in log.read_bytes(), "a check")
            assert b"0 of 4 right" in log.read_bytes()
            begin(tmp_path, "m03")
            wait_for(lambda: b"all 4 right" in log.read_bytes(), "another")
        finally:
            process.kill()


def test_the_language_follows_the_locale(monkeypatch):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("LC_MESSAGES", raising=False)
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert locale_language() == "zh"
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert locale_language() == "en"
