"""Verdicts, in words."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

import numpy as np

from exercises import catalog
from exercises.judge import Verdict
from exercises.prose import INDENT, columns, padded, wrap
from exercises.repair import Repair
from exercises.task import GLSL, NUMPY, close
from shared.system.language import Text

LONGEST_ARRAY = 40  # numbers; the middle of a longer one is left out
# What NumPy says when the axes of two arrays do not fit.
SHAPE_TROUBLE = re.compile(
    "shape|IndexError|ValueError|AxisError|TypeError(?!: ufunc)"
)
GLSL_LOOP = re.compile(r"\b(for|while)\s*\(")


def diagnosis(name: str, verdict: Verdict) -> tuple[Text, Text] | None:
    """What the error is called, and what lies behind it."""
    if verdict.mistake:
        return catalog.diagnosis(name, verdict.task, verdict.mistake)
    if verdict.pattern:
        return catalog.description(verdict.pattern.key, verdict.pattern.values)
    return None


def state(name: str, verdict: Verdict, language: str) -> str:
    """A few words for the table."""
    say = partial(catalog.message, language=language)
    if verdict.passed:
        return say("passed")
    if verdict.unrunnable:
        return say("unrunnable")
    if verdict.left_open:
        return say("absent" if verdict.absent else "left_open")
    if verdict.unwritten:
        return say("unwritten")
    if verdict.waits_for:
        return say("waits", function=verdict.waits_for)
    if found := diagnosis(name, verdict):
        called = found[0].say(language)
        if verdict.pattern and verdict.pattern.part:
            called = say("part", name=called, number=verdict.pattern.part)
        return say("mistake", name=called)
    if error := verdict.outcome.error:
        return say("error", place=error.place)
    return say(
        "wrong_batch" if verdict.case and verdict.case.batch else "wrong"
    )


def table(name: str, verdicts: Sequence[Verdict], language: str) -> str:
    width = max(len(verdict.task.name) for verdict in verdicts)
    return "\n".join(
        f"{INDENT}{v.task.name:{width}}  {v.side:5}  "
        + state(name, v, language)
        for v in verdicts
    )


def worth_explaining(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Each side's first failure; or else the first function left to write."""
    failed = [v for v in verdicts if v.failed and not v.waits_for]
    tried = [verdict for verdict in failed if not verdict.unwritten]
    firsts = (
        [verdict for verdict in tried if verdict.side == side][:1]
        for side in (NUMPY, GLSL)
    )
    left = failed + [v for v in verdicts if v.unwritten]
    return [verdict for first in firsts for verdict in first] or left[:1]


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
    if found := diagnosis(name, verdict):
        yield wrap(found[1].say(language), INDENT)
    if case:
        heading = say("example" if verdict.unwritten else "smallest")
        yield f"{INDENT}{heading}\n{_values(verdict, language)}"
    if verdict.outcome.printed:
        yield f"{INDENT}{say('printed')}\n{verdict.outcome.printed.rstrip()}"
    for key in _advice(verdict):
        yield wrap(say(key), INDENT)
    if case or verdict.unwritten:
        yield wrap(catalog.lesson(name, task, language), INDENT)


def repaired(repair: Repair, language: str) -> str:
    """The learner's lines, before and after."""
    heading = catalog.message("repair", language, line=repair.line)
    lines = textwrap.dedent("\n".join(repair.old + repair.new)).split("\n")
    signs = "-" * len(repair.old) + "+" * len(repair.new)
    marked = map(f"{2 * INDENT}{{}} {{}}".format, signs, lines)
    return "\n".join([wrap(heading, INDENT), *marked])


def _advice(verdict: Verdict) -> Iterator[str]:
    task, case, error = verdict.task, verdict.case, verdict.outcome.error
    if case is None or verdict.unwritten:
        return
    batched = any(one.batch for one in task.cases)
    if case.batch:
        yield from ("only_one", "batches")
    elif batched and error and SHAPE_TROUBLE.search(error.text.en):
        yield "batches"
    elif task.meaning and not (error or verdict.mistake or verdict.pattern):
        yield "many_answers"
    looped = verdict.side == GLSL and GLSL_LOOP.search(verdict.outcome.code)
    if looped and not (verdict.mistake or task.shader):
        yield "loop"
    if task.shader:
        yield "pixels"
        if not verdict.mistake:
            yield "one_tile" if case is task.cases[0] else "many_tiles"
    elif verdict.side == GLSL:
        shown = (*case.arguments, verdict.outcome.result)
        if any(np.ndim(array) == 2 for array in shown):
            yield "glsl_matrices"


def _values(verdict: Verdict, language: str) -> str:
    say = partial(catalog.message, language=language)
    task, case, outcome = verdict.task, verdict.case, verdict.outcome
    assert case

    def upright(name: str, value: Any) -> Any:
        """NumPy's list of vectors is the columns of a GLSL matrix."""
        listed = verdict.side == GLSL and name not in task.matrices
        flip = listed and not task.shader and np.ndim(value) == 2
        return value.T if flip else value

    pairs = zip(task.parameters, case.arguments, strict=False)
    values = {name: upright(name, value) for name, value in pairs}
    results = {say("expected"): task.function(*case.arguments)}
    if not outcome.error:
        results[say("yours")] = outcome.result
        results = _worst_of(results)
    if verdict.pattern and "array" in verdict.pattern.values:
        label = say(f"array_{verdict.pattern.key}")
        results[label] = verdict.pattern.values["array"]
    values |= {label: upright("return", x) for label, x in results.items()}
    # Shapes matter once NumPy has complained, or there are many at once.
    shapes = bool((outcome.error and not verdict.unwritten) or case.batch)
    width = max(map(columns, values))
    return "\n".join(
        _beside(f"{2 * INDENT}{padded(label, width)} = ", _show(value, shapes))
        for label, value in values.items()
    )


def _beside(label: str, text: str) -> str:
    """`text` after `label`, with its later lines under its first."""
    return label + text.replace("\n", "\n" + " " * columns(label))


def _worst_of(results: dict[str, Any]) -> dict[str, Any]:
    """Of a result that is too long to print, the entry that is most wrong."""
    parts = (x if isinstance(x, tuple) else (x,) for x in results.values())
    for pair in zip(*parts, strict=True):
        expected, yours = map(np.asarray, pair)
        if expected.size > LONGEST_ARRAY and not close(yours, expected):
            error = np.nan_to_num(abs(1.0 * yours - expected), nan=np.inf)
            index = np.unravel_index(error.argmax(), error.shape)
            if error.ndim > 2:  # a whole pixel, say
                index = index[:-1]
            at = str([int(i) for i in index])
            entries = zip(results, (expected, yours), strict=True)
            return {label + at: array[index] for label, array in entries}
    return results


def _show(value: Any, shapes: bool) -> str:
    if callable(value):
        return f"{value.__name__}  # {value.__doc__}".removesuffix("  # None")
    if isinstance(value, tuple):
        names = [f"{name}: " for name in getattr(value, "_fields", ())]
        return ",\n".join(
            _beside(name, _show(part, shapes))
            for name, part in zip_longest(names, value, fillvalue="")
        )
    array = np.asarray(value)
    keys = array.dtype.kind in "iu" and (abs(1.0 * array) >= 2**32).any()

    def number(x: Any) -> str:
        if array.dtype.kind == "f":
            return f"{x + 0:.6g}".replace("nan", "NaN")
        if keys:  # their halves, as m07 shows them
            return (int(x) % 2**64).to_bytes(8).hex(" ", 4)
        return str(x)

    # A matrix's columns line up.
    entries = array.flat if array.ndim > 1 else ()
    width = max((len(number(x)) for x in entries), default=0)
    text = np.array2string(
        array,
        max_line_width=60,
        separator=", ",
        threshold=LONGEST_ARRAY,
        formatter={"all": lambda x: number(x).rjust(width)},
    ).replace("\n\n", "\n")
    return f"{text}  # shape {array.shape}" if shapes else text
