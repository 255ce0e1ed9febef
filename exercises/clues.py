"""Describe an error that has no name by reading code: theirs, or the answer.

`patterns.py` does the same from the numbers alone.
"""

import inspect
import re
import warnings
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from exercises.mutants import mutants
from exercises.patterns import Pattern
from exercises.task import Case, Task, agrees, close
from shared.work.python import Function, like

# One whole number over another, as in 1 / 2. Not in x * 1 / 2, which is
# (x * 1) / 2.
WHOLE_DIVISION = re.compile(
    r"[^\w.*/%\s-][\s-]*(\d+)\s*/\s*([1-9]\d*)(?![\w.])"
    r"|return[\s-]+(\d+)\s*/\s*([1-9]\d*)(?![\w.])"
)


def integer_division(code: str) -> Pattern | None:
    """A fraction such as 1 / 2, which GLSL makes 0. `code` has no comments."""
    for match in WHOLE_DIVISION.finditer(code):
        top, bottom = (int(number) for number in match.groups() if number)
        if top % bottom:
            line = code.count("\n", 0, match.end()) + 1
            values = {"top": top, "bottom": bottom, "whole": top // bottom}
            return Pattern("integer_division", values | {"line": line})
    return None


def unused(task: Task, code: str) -> Pattern | None:
    """A parameter that is named in the function's head, and nowhere after."""
    _, _, own = code.partition(f" {task.name}(")
    words = re.findall(r"\w+", own)
    for index, name in enumerate(task.parameters):
        if words.count(name) == 1 and _matters(task, index):
            return Pattern("unused", {"argument": name})
    return None


def _matters(task: Task, index: int) -> bool:
    """Whether an argument bears on results. A count may only save time."""
    case = task.cases[0]
    arguments = list(case.arguments)
    if not isinstance(arguments[index], int):
        return True
    arguments[index] += 1
    return not close(task.function(*arguments), task.function(*case.arguments))


def find_slip(
    task: Task, results: Sequence[tuple[Case, Any]]
) -> Pattern | None:
    """One small change to the answer that gives all of these results."""
    if "while " in inspect.getsource(task.function):
        return None  # a mutant of it might never end

    def gives(function: Function, case: Case, result: Any) -> bool:
        try:
            theirs = function(*deepcopy(case.arguments))
            theirs = like(result, theirs, "", "")
            return agrees(task, case, result, theirs)
        except Exception:  # most mutants are nonsense
            return False

    with warnings.catch_warnings(action="ignore"):
        # Of several that fit, something left out is the likeliest.
        for mutant in sorted(
            mutants(task.function), key=lambda m: len(m.text)
        ):
            function = mutant.compiled(task.function)
            if all(gives(function, *pair) for pair in results):
                return Pattern("slip", {"old": mutant.old, "new": mutant.new})
    return None
