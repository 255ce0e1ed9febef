"""Verdicts, in words."""

import inspect
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from exercises import catalog
from exercises.judge import Verdict
from exercises.prose import columns, wrap
from exercises.task import GLSL, NUMPY

INDENT = "  "
LONGEST_ARRAY = 40  # numbers; the middle of a longer one is left out
# What NumPy says when the axes of two arrays do not fit.
SHAPE_TROUBLE = re.compile("shape|IndexError|ValueError|AxisError|TypeError")


def state(name: str, verdict: Verdict, language: str) -> str:
    """A few words for the table."""
    say = partial(catalog.message, language=language)
    if verdict.passed:
        return say("passed")
    if verdict.unwritten:
        return say("unwritten")
    if verdict.waits_for:
        return say("waits", function=verdict.waits_for)
    if verdict.mistake:
        called, _ = catalog.diagnosis(name, verdict.task, verdict.mistake)
        return say("mistake", name=called.say(language))
    if error := verdict.outcome.error:
        return say("error", place=error.place)
    return say("wrong")


def table(name: str, verdicts: Sequence[Verdict], language: str) -> str:
    width = max(len(verdict.task.name) for verdict in verdicts)
    return "\n".join(
        f"{INDENT}{v.task.name:{width}}  {v.side:5}  "
        + state(name, v, language)
        for v in verdicts
    )


def worth_explaining(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Each side's first failure; or else the first function left to write."""
    failed = [v for v in verdicts if not (v.passed or v.waits_for)]
    tried = [verdict for verdict in failed if not verdict.unwritten]
    firsts = (
        [verdict for verdict in tried if verdict.side == side][:1]
        for side in (NUMPY, GLSL)
    )
    return [verdict for first in firsts for verdict in first] or failed[:1]


def details(name: str, verdict: Verdict, language: str) -> Iterator[str]:
    """All that is known about one failure, a paragraph at a time."""
    say = partial(catalog.message, language=language)
    task, case, error = verdict.task, verdict.case, verdict.outcome.error
    if error:
        yield error.say(language)
    else:
        which = f"{task.name} ({verdict.side})"
        yield f"{verdict.place}: {which}: {state(name, verdict, language)}"
    if verdict.unwritten:
        yield wrap(catalog.statement(name, task).say(language), INDENT)
    if verdict.mistake:
        _, why = catalog.diagnosis(name, task, verdict.mistake)
        yield wrap(why.say(language), INDENT)
    if case:
        heading = say("example" if verdict.unwritten else "smallest")
        yield f"{INDENT}{heading}\n{_values(verdict, language)}"
    if verdict.outcome.printed:
        yield f"{INDENT}{say('printed')}\n{verdict.outcome.printed.rstrip()}"
    for key in _advice(verdict):
        yield wrap(say(key), INDENT)
    if case or verdict.unwritten:
        yield wrap(catalog.lesson(name, task).say(language), INDENT)


def _advice(verdict: Verdict) -> Iterator[str]:
    task, case, error = verdict.task, verdict.case, verdict.outcome.error
    if case is None or verdict.unwritten:
        return
    batched = any(one.batch for one in task.cases)
    if case.batch:
        yield from ("only_one", "batches")
    elif batched and error and SHAPE_TROUBLE.search(error.text.en):
        yield "batches"
    elif task.meaning and not (error or verdict.mistake):
        yield "many_answers"
    if verdict.outcome.looped and not verdict.mistake:
        yield "loop"
    if verdict.side == GLSL:
        shown = (*case.arguments, verdict.outcome.result)
        if any(np.ndim(array) == 2 for array in shown):
            yield "glsl_rows" if task.matrices else "glsl_columns"


def _values(verdict: Verdict, language: str) -> str:
    assert verdict.case
    function, arguments = verdict.task.function, verdict.case.arguments
    names = inspect.signature(function).parameters
    values = dict(zip(names, arguments, strict=True))
    values[catalog.message("expected", language)] = function(*arguments)
    if not verdict.outcome.error:
        values[catalog.message("yours", language)] = verdict.outcome.result
    # Shapes matter once NumPy has complained, or there are many at once.
    error = verdict.outcome.error and not verdict.unwritten
    shapes = bool(error or verdict.case.batch)
    width = max(map(columns, values))
    lines = []
    for label, value in values.items():
        start = 2 * INDENT + label + " " * (width - columns(label)) + " = "
        below = "\n" + " " * columns(start)
        text = _show(value, shapes).replace("\n\n", "\n")
        lines.append(start + text.replace("\n", below))
    return "\n".join(lines)


def _show(value: Any, shapes: bool) -> str:
    if isinstance(value, tuple):
        return ",\n".join(_show(part, shapes) for part in value)
    text = np.array2string(
        np.asarray(value),
        max_line_width=56,
        separator=", ",
        threshold=LONGEST_ARRAY,
        formatter={"float_kind": lambda number: f"{number + 0:.6g}"},
    )
    return f"{text}  # shape {np.shape(value)}" if shapes else text
