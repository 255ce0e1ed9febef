"""The one way that the benchmarks take a time."""

import statistics
import timeit
from collections.abc import Callable

ROUNDS = 3
TIMED_S = 0.25  # a few short rounds could all fall in one busy moment
WARM_UP_S = 0.5  # for a GPU's clocks to rise


def warm_up(work: Callable[[], object]) -> None:
    work()  # compiling and caching are no part of it
    total = 0.0
    while total < WARM_UP_S:
        total += timeit.timeit(work, number=1)


def median_s(work: Callable[[], object]) -> float:
    warm_up(work)
    times: list[float] = []
    while len(times) < ROUNDS or sum(times) < TIMED_S:
        times.append(timeit.timeit(work, number=1))
    return statistics.median(times)
