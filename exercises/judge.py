"""Decide whether a function is right, and if not, which mistake it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from exercises import attempt
from exercises.attempt import AbsentError, Outcome, UnrunnableError
from exercises.clues import find_slip, integer_division, unused
from exercises.patterns import VAGUE, Pattern, find_pattern
from exercises.source import file_of
from exercises.task import GLSL, NUMPY, Case, Exercise, Mistake, Task, agrees
from shared.system.language import Text
from shared.work.child import PATIENCE_S, Child
from shared.work.errors import UnwrittenError, WorkError
from shared.work.layout import python_file

# Code that makes a known mistake may also slip on a special case or two.
ENOUGH_FIT = 0.75


@dataclass(frozen=True, eq=False)
class Verdict:
    task: Task
    side: str
    place: str
    case: Case | None = None  # the smallest that fails
    outcome: Outcome = field(default_factory=Outcome)
    mistake: Mistake | None = None
    pattern: Pattern | None = None  # for an error that is no known mistake
    waits_for: str | None = None  # a function that it calls, and that fails

    @property
    def passed(self) -> bool:
        return self.case is None and self.outcome.error is None

    @property
    def unwritten(self) -> bool:
        error = self.outcome.error  # may be about a function that it calls
        blank = error.name if isinstance(error, UnwrittenError) else None
        return blank == self.task.name

    @property
    def absent(self) -> bool:
        """Whether the work was begun before the course had this task."""
        error = self.outcome.error
        return self.task.is_optional(self.side) and isinstance(
            error, AbsentError
        )

    @property
    def unrunnable(self) -> bool:
        return isinstance(self.outcome.error, UnrunnableError)

    @property
    def left_open(self) -> bool:
        """Whether the task is optional, and was never started."""
        return self.absent or (
            self.task.is_optional(self.side) and self.unwritten
        )

    @property
    def failed(self) -> bool:
        return not (self.passed or self.left_open or self.unrunnable)


@np.errstate(all="ignore")
def judge(
    task: Task, side: str, place: str, outcomes: Sequence[Outcome]
) -> Verdict:
    tried = list(zip(task.cases_for(side), outcomes, strict=True))
    for case, outcome in tried:
        expected = task.function(*case.arguments)
        if outcome.error or not agrees(task, case, outcome.result, expected):
            return _diagnosed(Verdict(task, side, place, case, outcome), tried)
    for case, outcome in tried:
        if outcome.changed:
            pattern = Pattern("changed", {"argument": outcome.changed})
            return Verdict(task, side, place, case, outcome, pattern=pattern)
    return Verdict(task, side, place)


def _diagnosed(
    verdict: Verdict, tried: Sequence[tuple[Case, Outcome]]
) -> Verdict:
    """With the mistake's name; or failing that, the shape of the error."""
    task, case, outcome = verdict.task, verdict.case, verdict.outcome
    assert case
    if outcome.error or case.batch:
        return verdict
    results = [(c, o.result) for c, o in tried if not (c.batch or o.error)]

    def fit(mistake: Mistake) -> float:
        """The share of their results that are just what it would give.

        Cases that both it and they get right say nothing, and are left out.
        """
        if mistake.symptom:
            return mistake.symptom(outcome.result, *case.arguments)
        matches = []
        for one, result in results:
            right, wrong = (
                f(*one.arguments) for f in (task.function, mistake.wrong)
            )
            same = agrees(task, one, result, wrong)
            if one is case and not same:
                return 0
            if not (same and agrees(task, one, wrong, right)):
                matches.append(same)
        return sum(matches) / max(len(matches), 1)

    if verdict.side == GLSL and (pattern := integer_division(outcome.code)):
        return replace(verdict, pattern=pattern)
    mistake = max(task.mistakes, key=fit, default=None)
    # Whole numbers and yes-or-no answers match too easily by chance.
    result = outcome.result
    first = result[0] if isinstance(result, tuple) else result
    enough = ENOUGH_FIT if np.asarray(first).dtype.kind == "f" else 1
    if mistake and fit(mistake) >= enough:
        return replace(verdict, mistake=mistake)
    if outcome.changed:
        changed = Pattern("changed", {"argument": outcome.changed})
        return replace(verdict, pattern=changed)
    pattern = unused(task, outcome.code) or find_pattern(task, results)
    if pattern is None or pattern.key in VAGUE:
        pattern = find_slip(task, results) or pattern
    return replace(verdict, pattern=pattern)


def check(
    exercise: Exercise,
    folder: Path,
    child: Child,
    patience_s: float = PATIENCE_S,
) -> list[Verdict]:
    """Run and judge everything in an exercise's folder."""
    broken = None
    try:
        if python_file(folder).exists():
            child.call(python_file(folder), patience_s, attempt.load, folder)
    except WorkError as error:
        broken = error

    verdicts: list[Verdict] = []
    for task in exercise.tasks:
        for side in task.sides:
            path = file_of(folder, task, side)
            try:
                if not path.exists():
                    raise AbsentError(str(path), _missing(exercise))
                if broken and side == NUMPY:
                    raise broken
                place, outcomes = child.call(
                    path, patience_s, attempt.run, folder, task.name, side
                )
                verdict = judge(task, side, place, outcomes)
            except WorkError as error:
                outcome = Outcome(error=error)
                verdict = Verdict(task, side, error.place, outcome=outcome)
            verdicts.append(_with_cause(verdict, verdicts))
    return verdicts


def _missing(exercise: Exercise) -> Text:
    start = f"`start {exercise.name}`"
    return Text(
        f"this file is missing; {start} writes it again",
        f"缺少这个文件；{start} 会重新生成它",
    )


def _with_cause(verdict: Verdict, earlier: Sequence[Verdict]) -> Verdict:
    """Do not blame a function for the failure of one that it calls."""
    if verdict.unwritten or not verdict.failed:
        return verdict
    causes = (
        other.task.name
        for other in earlier
        if other.side == verdict.side
        and not (other.passed or other.absent)
        and other.task.name in verdict.task.function.__code__.co_names
    )
    return replace(verdict, waits_for=next(causes, None))
