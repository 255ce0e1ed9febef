"""In the child process: look for one edit that makes a learner's code pass.

It needs no likeness to the course's answer, and it finds their own line.
"""

import ast
import re
import shutil
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from exercises import attempt, catalog
from exercises.edits import edits
from exercises.source import file_of
from exercises.task import GLSL, NUMPY, Case, Task, agrees
from shared.work import glsl, python
from shared.work.errors import WorkError

SEARCH_S = 4.0
# An edit may make a loop endless, so every edited function is cut short.
MOST_TURNS = 4096  # of all of its loops, in GLSL
# Of Python that runs: for the first case, which is small, and for the others.
MOST_LINES = 2_000, 500_000
LOOP_TEST = re.compile(r"\bwhile\s*\(|\bfor\s*\([^;]*;")
# `np.array` of a list that holds itself takes all the memory there is.
SELF_CONTAINING = re.compile(
    r"\b(\w+)(\.(append|insert)\(|\[.*\] = | \+= \[)(.*, )?[(\[]*\1 *[,)\]\n]"
)


@dataclass(frozen=True)
class Repair:
    line: int
    old: tuple[str, ...]  # from that line on
    new: tuple[str, ...]


def find_repair(
    folder: Path, name: str, side: str, search_s: float = SEARCH_S
) -> Repair | None:
    task = catalog.exercise(folder.name).task(name)
    deadline = time.monotonic() + search_s
    prepared = _python if side == NUMPY else _glsl
    with (
        redirect_stdout(attempt.Printed()),
        warnings.catch_warnings(action="ignore"),
        prepared(folder, task) as (line, given, body, passes),
    ):
        tried = {body}
        for edited in edits(body, side, given):
            if time.monotonic() > deadline:
                break
            if edited in tried or SELF_CONTAINING.search(edited):
                continue
            if passes(edited):
                return _difference(line, body, edited)
            tried.add(edited)
    return None


def _difference(line: int, body: str, edited: str) -> Repair:
    old, new = body.split("\n"), edited.split("\n")
    while old[0] == new[0]:
        line, old, new = line + 1, old[1:], new[1:]
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return Repair(line, tuple(old), tuple(new))


def _is_right(task: Task, case: Case, outcome: attempt.Outcome) -> bool:
    return not (outcome.error or outcome.changed) and agrees(
        task, case, outcome.result, task.function(*case.arguments)
    )


# A body's first line number, the parameters, the body, and its test.
Prepared = Iterator[tuple[int, list[str], str, Callable[[str], bool]]]


@contextmanager
def _python(folder: Path, task: Task) -> Prepared:
    path = file_of(folder, task, NUMPY)
    text = decode_source(path.read_bytes())
    node = attempt.definition(ast.parse(text), task.name)
    if node is None or not node.body:
        yield 0, [], "", bool
        return
    first = node.body[0].lineno
    head = f"def {task.name}({ast.unparse(node.args)}):\n"
    names = getattr(python.load(path)[task.name], "__globals__", {})

    def passes(body: str) -> bool:
        try:
            exec(compile(head + body, str(path), "exec"), names)
        except SyntaxError:
            return False
        call = partial(attempt.call_python, path, task, names[task.name])
        for i, case in enumerate(task.cases_for(NUMPY)):
            with _at_most(MOST_LINES[i > 0], str(path)):
                outcome = attempt.try_python(task, call, case)
            if not _is_right(task, case, outcome):
                return False
        return True

    body = "\n".join(text.split("\n")[first - 1 : node.end_lineno])
    yield first, [a.arg for a in node.args.args], body, passes


@contextmanager
def _at_most(lines: int, file: str) -> Iterator[None]:
    """Raise an error in `file` once so many of its lines have run."""

    def count(frame: Any, *_event: Any) -> Any:
        nonlocal lines
        if frame.f_code.co_filename != file:
            return None
        if (lines := lines - 1) < 0:
            raise TimeoutError
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


@contextmanager
def _glsl(folder: Path, task: Task) -> Prepared:
    path = file_of(folder, task, GLSL)
    code = glsl.read(path)
    pattern = rf"\w+\s+{glsl.function_in(path)}\s*\([^)]*\)\s*{{"
    if not (head := re.search(pattern, code)):
        yield 0, [], "", bool
        return
    before, body = code[: head.end()], code[head.end() :]
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        if (folder / "lib").is_dir():
            shutil.copytree(folder / "lib", copy / "lib")

        def passes(body: str) -> bool:
            body = LOOP_TEST.sub(rf"\g<0> turns_++ < {MOST_TURNS} && ", body)
            text = f"{before} int turns_ = 0; {body}"
            file_of(copy, task, GLSL).write_text(text, encoding="utf-8")
            try:
                _, outcomes = attempt.run_task(copy, task, GLSL)
            except WorkError:
                return False
            cases = task.cases_for(GLSL)
            return all(map(partial(_is_right, task), cases, outcomes))

        yield (
            before.count("\n") + 1,
            re.findall(r"(\w+)[,)]", head[0]),
            body,
            passes,
        )
