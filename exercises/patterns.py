"""Describe an error that has no name by its shape: a factor, a sign, a swap.

Each guess comes with a way to undo it. It counts only if that makes all of
the learner's results right.
"""

# A guess is tried before its loop moves on, so it may use the loop's names.
# ruff: noqa: B023

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from exercises.task import Case, Task, agrees, close
from shared.arrays import Floats

SMALL = 1e-9  # an expected number below this says nothing about a factor
MOST_PARTS = 16  # numbers in a result whose parts are worth listing
MOST_SWAPPED = 4  # the longest vector whose every order is tried
FEW = 4  # so few calls may fit a guess by chance
# These say where to look, but not what is wrong.
VAGUE = ("length", "lengths", "shifted", "some_parts", "some_inputs")
POWERS = {"squared": 2, "root": 0.5, "reciprocal": -1}


@dataclass(frozen=True)
class Pattern:
    """Its words are filed under `key`, and have blanks for `values`."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)
    part: int | None = None  # which of several results, from 1


@dataclass(frozen=True, eq=False)
class Trial:
    """One call, with one array of what came out and what should have."""

    case: Case
    yours: Floats
    right: Floats


# Each pattern, and how to undo it in one call's result.
Guesses = Iterator[tuple[Pattern, Callable[[Trial], Any]]]


def find_pattern(
    task: Task, results: Sequence[tuple[Case, Any]]
) -> Pattern | None:
    """What the errors in some cases' results have in common."""
    rights = [task.function(*case.arguments) for case, _ in results]
    several = isinstance(rights[0], tuple)
    parts: list[int | None] = [None]
    if several:  # one that is wrong in the first failure, which is shown
        parts = [
            part
            for (_, yours), right in zip(results, rights, strict=True)
            for part in range(len(right))
            if not close(yours[part], right[part])
        ]
    for part in parts:
        trials = [
            Trial(case, *(_numbers(x, part) for x in (yours, right)))
            for (case, yours), right in zip(results, rights, strict=True)
        ]
        whole = np.asarray(rights[0][part] if several else rights[0])

        def fits(t: Trial, result: Any, kind: str = whole.dtype.kind) -> bool:
            if kind != "f":
                return np.allclose(result, t.right, 0, SMALL)
            if several:
                return close(result, t.right)
            return agrees(task, t.case, result, t.right)

        wrong = [trial for trial in trials if not fits(trial, trial.yours)]
        if wrong:
            found = _describe(task, trials, wrong, fits)
            number = None if part is None else part + 1
            return found and Pattern(found.key, found.values, number)
    return None


def _numbers(result: Any, part: int | None) -> Floats:
    return np.asarray(result if part is None else result[part], float)


def _describe(
    task: Task,
    trials: Sequence[Trial],
    wrong: Sequence[Trial],
    fits: Callable[[Trial, Any], bool],
) -> Pattern | None:
    counts = {"right": len(trials) - len(wrong), "count": len(trials)}
    if not np.isfinite(wrong[0].yours).all():
        key = "nan" if np.isnan(wrong[0].yours).any() else "infinite"
        bad = sum(not np.isfinite(trial.yours).all() for trial in trials)
        return Pattern(key, counts | {"bad": bad})
    if not any(trial.yours.any() for trial in trials):
        return Pattern("zeros")
    # A special case that ends in NaN or zeros is an error of its own.
    usable = [
        trial
        for trial in trials
        if trial is wrong[0]
        or (
            np.isfinite(trial.yours).all()
            and (trial.yours.any() or trial not in wrong)
        )
    ]
    if 2 * len(usable) < len(trials):  # then it is not the special case
        usable = list(trials)
    guesses = itertools.chain(
        _of_the_whole(usable),
        _of_the_parts(usable),
        _of_the_arguments(task, usable),
        _of_a_setting(task, usable),
        _of_the_rest(usable),
    )
    for pattern, undo in guesses:
        if all(fits(trial, undo(trial)) for trial in usable):
            return pattern
    if 4 * counts["right"] >= counts["count"]:  # too many for chance
        return Pattern("some_inputs", counts)
    return None


def _of_the_whole(trials: Sequence[Trial]) -> Guesses:
    """Errors that treat every number of a result alike."""
    yours, right = _joined(trials)
    yield Pattern("sign"), lambda t: -t.yours
    yield Pattern("complement"), lambda t: 1 - t.yours
    if all(t.yours.ndim == 2 and len(set(t.yours.shape)) == 1 for t in trials):
        yield Pattern("transposed"), lambda t: t.yours.T
    size = np.linalg.norm(yours) / np.linalg.norm(right)
    for factor in (size, -size):
        pattern = Pattern("factor", {"factor": _text(factor)})
        yield pattern, lambda t: t.yours / factor
    offset = np.median(yours - right)
    pattern = Pattern("offset", {"offset": _text(offset)})
    yield pattern, lambda t: t.yours - offset
    for key, power in POWERS.items():
        yield Pattern(key), lambda t: t.yours ** (1 / power)
    power = np.nanmedian(np.append(np.log(yours) / np.log(right), 1))
    pattern = Pattern("power", {"power": _text(power)})
    yield pattern, lambda t: t.yours ** (1 / power)
    for key, limit, beyond in [
        ("no_floor", right.min(), np.maximum),
        ("no_ceiling", right.max(), np.minimum),
    ]:
        pattern = Pattern(key, {"limit": _text(limit)})
        yield pattern, lambda t: beyond(t.yours, limit)
    for key, limit in [("floor", yours.min()), ("ceiling", yours.max())]:
        if (yours == limit).sum() > 1:
            side = np.less if key == "floor" else np.greater
            yield (
                Pattern(key, {"limit": _text(limit)}),
                lambda t: np.where(
                    side(t.right, limit) & (t.yours == limit), t.right, t.yours
                ),
            )


def _of_the_parts(trials: Sequence[Trial]) -> Guesses:
    """Errors that are the same for each place in a vector or a matrix."""
    if not _has_parts(trials):
        return
    yours = np.array([trial.yours for trial in trials])
    right = np.array([trial.right for trial in trials])
    for axis, length in enumerate(yours.shape[1:]):
        for order in itertools.permutations(range(length)):
            if length <= MOST_SWAPPED:
                key = "swapped" if yours.ndim == 2 else "swapped_vectors"
                yield (
                    Pattern(key, {"order": _text(np.array(order))}),
                    lambda t: t.yours.take(np.argsort(order), axis),
                )
    weight = (right * right).sum(axis=0)
    factors = np.where(weight > SMALL, (yours * right).sum(axis=0) / weight, 1)
    key = "signs" if close(abs(factors), np.ones_like(factors)) else "factors"
    yield Pattern(key, {"array": factors}), lambda t: t.yours / factors
    offsets = np.median(yours - right, axis=0)
    yield Pattern("offsets", {"array": offsets}), lambda t: t.yours - offsets
    spread = right - right.mean(axis=0)
    slope = (yours * spread).sum() / (spread * spread).sum()
    shifts = np.median(yours - slope * right, axis=0)
    if len(trials) > FEW:
        yield (
            Pattern("partly", {"factor": _text(slope)}),
            lambda t: (t.yours - shifts) / slope,
        )


def _of_the_arguments(task: Task, trials: Sequence[Trial]) -> Guesses:
    """An argument, or its w, multiplied or added once too often or seldom."""
    for index, name in enumerate(task.parameters):
        given = [trial.case.arguments[index] for trial in trials]
        if not all(isinstance(value, np.ndarray) for value in given):
            continue
        picks: dict[str, Any] = {}
        pairs = zip(given, trials, strict=True)
        if all(a.shape in ((), t.yours.shape) for a, t in pairs):
            picks[name] = ...
        if name.endswith("_clip"):
            picks[f"{name}.w"] = 3
        for label, pick in picks.items():
            for key, power in [("times", -1.0), ("divided", 1.0)]:
                yield (
                    Pattern(key, {"argument": label}),
                    lambda t: t.yours * t.case.arguments[index][pick] ** power,
                )
            first = trials[0]
            ratios = (first.yours - first.right) / given[0][pick]
            times = np.median(ratios)
            yield (
                Pattern("added", {"argument": label, "times": _text(times)}),
                lambda t: t.yours - times * t.case.arguments[index][pick],
            )


def _of_a_setting(task: Task, trials: Sequence[Trial]) -> Guesses:
    """Errors that change only with what most calls share, such as a camera."""
    middle = trials[len(trials) // 2]

    def alike(index: int) -> list[Trial]:
        value = middle.case.arguments[index]
        return [t for t in trials if t.case.arguments[index] is value]

    shared = {
        name: group
        for index, name in enumerate(task.parameters)
        if len(group := alike(index)) > max(len(trials) / 2, FEW)
    }
    if not (shared and _has_parts(trials)):
        return
    group = min(shared.values(), key=len)
    values = {"arguments": ", ".join(shared)}
    offset, factor = middle.yours - middle.right, middle.yours / middle.right
    yield (
        Pattern("setting_offset", values),
        lambda t: t.yours - offset if t in group else t.right,
    )
    yield (
        Pattern("setting_factor", values),
        lambda t: t.yours / factor if t in group else t.right,
    )


def _of_the_rest(trials: Sequence[Trial]) -> Guesses:
    """No cause is known, but something is right."""
    if all(trial.yours.size < 2 for trial in trials):
        return
    if any(trial.yours.size > 2 for trial in trials):
        yield (
            Pattern("shifted"),
            lambda t: t.yours - (t.yours - t.right).mean(),
        )
    for key, axis in [("length", None), ("lengths", -1)]:
        norm = partial(np.linalg.norm, axis=axis, keepdims=True)
        yield (
            Pattern(key),
            lambda t: t.yours * norm(t.right) / norm(t.yours).clip(SMALL),
        )
    if not _has_parts(trials):
        for key, end in [("first_entry", 0), ("last_entry", -1)]:
            yield Pattern(key), lambda t: _mended(t, end)
        return
    shape = trials[0].yours.shape
    good = np.reshape(
        [
            all(close(t.yours[i], t.right[i]) for t in trials)
            for i in np.ndindex(shape)
        ],
        shape,
    )
    if good.any():
        yield (
            Pattern("some_parts", {"array": np.where(good, "ok", "X")}),
            lambda t: t.right,
        )


def _mended(trial: Trial, index: int) -> Floats:
    result = trial.yours.copy()
    if result.ndim and len(result):
        result[index] = trial.right[index]
    return result


def _has_parts(trials: Sequence[Trial]) -> bool:
    shapes = {trial.yours.shape for trial in trials}
    return len(shapes) == 1 and 1 < trials[0].yours.size <= MOST_PARTS


def _joined(trials: Sequence[Trial]) -> tuple[Floats, Floats]:
    yours = np.concatenate([trial.yours.ravel() for trial in trials])
    return yours, np.concatenate([trial.right.ravel() for trial in trials])


def _text(numbers: Any) -> str:
    return ", ".join(f"{x + 0:.4g}" for x in np.ravel(numbers))
