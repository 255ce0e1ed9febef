"""Verdicts as words, as JSON, and as files to look at."""

import json
import os
import shlex
import subprocess
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from exercises.catalog import link, texts
from exercises.grade.grading import TOLERANCE, Verdict, expected, largest_error
from exercises.grade.mistakes import MISTAKES
from exercises.grade.program import OUT_NAME
from exercises.grade.scene import CAMERAS_NAME, PLY_NAME
from exercises.pictures import compare
from exercises.prose import INDENT, columns, padded, wrap
from shared.formats.pictures import save_png
from shared.system.errors import naming

PANEL_PX = 400  # a picture is enlarged to at most this width
COMPARE, EXPECTED, YOURS = "compare.png", "expected.png", "yours.png"
CONTRACT_LINK = "grade/#contract"
UNKNOWN_LINK = "lessons/{}/#mistakes"  # pictures of that stage's usual ones


def message(key: str, language: str, **values: object) -> str:
    return texts("grade")[key][language].format(**values)


def cause(verdict: Verdict, language: str) -> str | None:
    """Why a stage failed, if that is known."""
    if trouble := verdict.trouble:
        return message(trouble.key, language, **trouble.values)
    if verdict.mistake:
        return texts("grade_mistakes")[verdict.mistake][language]
    return None


def as_json(verdicts: Sequence[Verdict], language: str) -> str:
    stages = [
        {
            "name": verdict.name,
            "passed": verdict.passed,
            "psnr": verdict.psnr and round(verdict.psnr, 2),
            "mistake": cause(verdict, language),
        }
        for verdict in verdicts
    ]
    passed = all(verdict.passed for verdict in verdicts)
    return json.dumps({"passed": passed, "stages": stages})


def table(verdicts: Sequence[Verdict], language: str) -> Iterator[str]:
    say = partial(message, language=language)
    width = max(columns(say(verdict.name)) for verdict in verdicts)
    for v in verdicts:
        title = padded(say(v.name), width)
        state = "passed" if v.passed else "failed" if v.scene else "not_run"
        score = "" if v.psnr is None else f"{v.psnr:7.1f} dB"
        state = padded(say(state), columns(say("failed")))
        yield f"{INDENT}{v.name}  {title}  {state}{score}".rstrip()
    passed = sum(verdict.passed for verdict in verdicts)
    yield say("score", passed=passed, total=len(verdicts))


def details(
    verdict: Verdict, command: Sequence[str], folder: Path, language: str
) -> Iterator[str]:
    """All that is known of a failed stage, whose files are in `folder`."""
    assert verdict.scene
    say = partial(message, language=language)
    place = {"stage": verdict.name, "scene": verdict.scene.name}
    why = cause(verdict, language) or say("unknown", count=len(MISTAKES))
    if verdict.picture is None:
        yield say("trouble", **place)
    else:
        error = largest_error(verdict.scene, verdict.picture)
        yield wrap(say("wrong", **place, error=error, tolerance=TOLERANCE))
    yield wrap(why, INDENT)
    if verdict.trouble and verdict.trouble.key != "no_start":
        output = verdict.trouble.output.rstrip()
        yield _item(say("printed" if output else "silent"), output).rstrip()
    yield _item(say("read"), link(_page(verdict), language))
    if verdict.picture is not None:
        yield _item(say("pictures"), str(folder / COMPARE))
    files = (str(folder / name) for name in (PLY_NAME, CAMERAS_NAME, OUT_NAME))
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    yield _item(say("again"), join([*command, *files]))


def _page(verdict: Verdict) -> str:
    if verdict.mistake:
        return texts("grade_mistakes")[verdict.mistake]["link"]
    if verdict.trouble:
        return CONTRACT_LINK
    return UNKNOWN_LINK.format(verdict.name)


def _item(heading: str, text: str) -> str:
    return f"{INDENT}{heading}\n{textwrap.indent(text, 2 * INDENT)}"


def keep_files(verdict: Verdict, folder: Path) -> None:
    """Put a failed scene and its pictures in place of an earlier run's."""
    with naming(folder):
        for name in (PLY_NAME, CAMERAS_NAME, COMPARE, EXPECTED, YOURS):
            (folder / name).unlink(missing_ok=True)
    if verdict.scene is None:
        return
    verdict.scene.write(folder)
    right = expected(verdict.scene)
    save_png(right, folder / EXPECTED)
    if verdict.picture is not None:
        save_png(verdict.picture, folder / YOURS)
        zoom = PANEL_PX // verdict.scene.size[0]
        pair = (
            picture.repeat(zoom, axis=0).repeat(zoom, axis=1)
            for picture in (right, verdict.picture)
        )
        save_png(compare(*pair), folder / COMPARE)
