"""Every milestone has all its parts: see "Add a milestone" in code.md."""

import subprocess
import sys

import pytest

from milestones import NAMES
from tests.support import ROOT, environment

PARTS = (
    "exercises/{}.py",
    "exercises/challenges/{}.py",
    "exercises/texts/{}.toml",
    "tools/labs/{}.py",
    "docs/labs/{}.js",
    "docs/en/lessons/{}.md",
    "docs/zh/lessons/{}.md",
)
LISTS = (
    "mkdocs.yml",
    "README.md",
    *(
        f"docs/{language}/{page}.md"
        for language in ("en", "zh")
        for page in ("index", "exercises", "workshop")
    ),
)


@pytest.mark.parametrize("name", NAMES)
def test_a_milestone_has_its_files_and_is_linked(name):
    parts = [part.format(name) for part in PARTS]
    missing = [part for part in parts if not (ROOT / part).is_file()]
    unlinked = [
        page
        for page in LISTS
        if name not in (ROOT / page).read_text(encoding="utf-8")
    ]
    assert (missing, unlinked) == ([], [])


@pytest.mark.parametrize("package", ["milestones", "exercises"])
def test_a_command_asks_for_one_thread_before_numpy_loads(package):
    code = (
        f"import os, sys, {package}\n"
        "print(os.environ['OPENBLAS_NUM_THREADS'], 'numpy' in sys.modules)"
    )
    env = environment()
    del env["OPENBLAS_NUM_THREADS"]
    printed = subprocess.check_output([sys.executable, "-c", code], env=env)
    assert printed.split() == [b"1", b"False"]
