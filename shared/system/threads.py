"""Use every core, for work that lets go of Python's lock.

Pillow, zlib and NumPy all do so while they compute.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
MOST_THREADS = 16  # each may hold a whole photograph


def threaded_map(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    most_threads: int = MOST_THREADS,
) -> Iterator[Result]:
    """`map`, on several items at once.

    The items are taken on the caller's thread, and only a few ahead of the
    results, so a generator that draws them never fills the memory.
    """
    threads = min(os.cpu_count() or 1, MOST_THREADS, max(most_threads, 1))
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > 2 * threads:  # so that none runs out of work
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
