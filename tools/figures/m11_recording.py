"""A small fit of the island, recorded once for m11's lab and its figure."""

from functools import cache
from pathlib import Path

import numpy as np

from milestones.m11 import train
from shared.arrays import Floats
from shared.fit.built_in import island_dataset
from shared.fit.densify import EVERY
from shared.fit.plan import Plan
from shared.system.files import writing
from tools.cache import cached, course_fingerprint, digest

PLAN = Plan(steps=440, splats=1600, pixels=2000)  # a few seconds' worth
VIEWS, SIZE = 16, (160, 120)
# The steps that are kept: closer where more happens, and on both sides of
# the first densifying.
STEPS = (1, 4, 8, 15, 25, EVERY - 1, *range(EVERY, PLAN.steps + 1, EVERY))


def record(path: Path) -> None:
    dataset = island_dataset(VIEWS, SIZE)
    tables, losses, *_ = zip(*train(dataset, PLAN), strict=True)
    with writing(path) as stream:
        np.savez(stream, *(tables[step - 1] for step in STEPS), losses)


@cache
def recording() -> tuple[list[Floats], Floats]:
    """The table (N, 14) after each of STEPS, and every step's loss."""
    key = digest(course_fingerprint(), repr((PLAN, VIEWS, SIZE, STEPS)))
    with np.load(cached(f"fits/{key}.npz", record)) as arrays:
        *kept, loss = arrays.values()
    return kept, loss
