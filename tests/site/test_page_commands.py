"""Run the commands that the built pages show, each page's in its order."""

import html
import re
import shlex
import sys

import pytest

from shared.scenes.samples import SAMPLES
from tests.desktop import running
from tests.fit.datasets import write_dataset
from tests.site.stand_ins import write_stand_ins
from tests.support import ROOT, command, read_png
from tools.page import LANGUAGES, find_pages

pytest.importorskip("material", reason='needs pip install -e ".[site]"')

from tools.renders import run_milestone

BLOCK = r'class="language-{} highlight">(.*?)</pre>'
NAMES = sorted({page.name for page in find_pages(ROOT)})


def shown(site_dir, name, language="sh"):
    """The commands of a page, then any that only its translation has."""
    url = re.sub(r"(index)?\.md$", "", name)
    editions = []
    for folder in LANGUAGES.values():
        path = site_dir / folder / url / "index.html"
        text = path.read_text(encoding="utf-8")
        blocks = re.findall(BLOCK.format(language), text, re.DOTALL)
        text = html.unescape(re.sub("<[^>]*>", "", "\n".join(blocks)))
        lines = [shlex.split(line, comments=True) for line in text.split("\n")]
        editions.append([words for words in lines if words])
    english, chinese = editions
    return english + [words for words in chinese if words not in english]


def draw(name, words, folder):
    """In this process, which is quicker, and into a file, not a window."""
    if "--out" not in words:
        words = [*words, "--out", "window.png"]
    out = folder / words[words.index("--out") + 1]
    out.unlink(missing_ok=True)
    run_milestone(name, words)
    assert "--help" in words or read_png(out).any()


@pytest.mark.parametrize("name", NAMES)
def test_commands_run(name, site_dir, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPLAT_WORKSHOP_CACHE", str(tmp_path))
    commands = shown(site_dir, name)
    write_stand_ins(tmp_path)
    # Those that need the data folder or a display go last: they may skip.
    for line in sorted(commands, key=lambda w: "--sample" in w or "view" in w):
        python, flag, module, *words = line
        assert (python, flag) == ("python", "-m")
        if module == "pip" or "--resume" in words:
            continue  # one downloads, and the other follows an interruption
        if module == "viewer" and words[:1] == ["train"]:
            write_dataset(tmp_path / words[1])
            words += ["--steps", "2", "--no-window"]
        if module == "milestones.m12":
            words += ["--steps", "2"]
        words = [sys.executable if w == "python" else w for w in words]
        if "--sample" in words:
            data = request.getfixturevalue("data")
            sample = SAMPLES[words[words.index("--sample") + 1]]
            local = data / "captures" / sample.file_name
            assert local.is_file(), "it would download"
        package, _, milestone = module.partition(".")
        if package == "milestones" and "--work" not in words:
            draw(milestone, words, tmp_path)
            continue
        if module == "viewer" and words[:1] == ["view"]:
            display = request.getfixturevalue("display")
            with running(display, tmp_path, module, *words) as app:
                assert app.screenshot().any(), line
            continue
        if package == "milestones":
            words += ["--out", "window.png"]
        result = command(module, *words, cwd=tmp_path)
        # The checker is right to fail an exercise that was only started.
        allowed = (0, 1) if "check" in words else (0,)
        assert result.returncode in allowed, (line, result.stderr)
        assert result.stdout, line
        assert not re.search("Traceback|^error:", result.stderr), line


def test_commands_are_found(site_dir):
    assert ["python", "-m", "milestones.m05"] in shown(site_dir, "setup.md")


def test_only_installing_is_left_unrun(site_dir):
    """A command cannot slip past the test above by its block's language."""
    for name in set(NAMES) - {"setup.md"}:
        assert not shown(site_dir, name, "(?:bash|shell|console|powershell)")
    makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
    for program, *words in shown(site_dir, "setup.md", "bash"):
        if program == "make":
            assert f"\n{words[0]}:" in makefile
        elif program == "python":
            assert f"$(PY) {' '.join(words)}" in makefile
