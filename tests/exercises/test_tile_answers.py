"""m10's functions, typed as a learner would."""

import pytest

from exercises.task import NUMPY
from tests.exercises.learner import verdict_on

BOX = """
    low = np.ceil(center_px - box_px - 0.5).astype(int)
    high = np.floor(center_px + box_px - 0.5).astype(int)
    {}
    box = np.concatenate([low, high], -1) // tile_px[..., None]
    box[(low > high).any(-1)] = 1, 1, 0, 0
    return box"""
CUT = "low, high = low.clip(0), np.minimum(high, viewport.astype(int) - 1)"
DEAL = """
    piles = [[i for i in range(len(first)) if first[i] <= b <= last[i]]
             for b in range(bins)]
    return ([i for pile in piles for i in pile[::{}]],
            [b for b, pile in enumerate(piles) for _ in pile])"""
BLEND = """
    total, light = np.zeros((alpha.shape[1], 3)), np.ones(alpha.shape[1])
    for k in range(len(alpha)):
        total += np.outer(alpha[k] * light, color[k])
        light *= 1 - alpha[k]
        if {}:
            return total, light, k + 1
    return total, light, len(alpha)"""
ANSWERS = [
    ("tile_box", BOX.format(CUT), None),
    ("tile_box", BOX.format(""), "not_clipped"),
    ("exclusive_scan", "return np.cumsum(counts)", "inclusive"),
    ("deal", DEAL.format(1), None),
    ("deal", DEAL.format(-1), "filled_backwards"),
    ("blend_under", BLEND.format("all(light <= MIN_LIGHT)"), None),
    ("blend_under", BLEND.format("any(light <= MIN_LIGHT)"), "stops_for_one"),
    ("blend_under", BLEND.format("False"), "never_stops"),
]


@pytest.mark.parametrize(
    ("function", "body", "mistake"),
    ANSWERS,
    ids=[f"{row[0]}-{row[2]}" for row in ANSWERS],
)
def test_it_passes_or_is_named(child, tmp_path, function, body, mistake):
    verdict, _ = verdict_on(child, tmp_path, function, NUMPY, body)
    assert verdict.passed == (mistake is None), verdict
    assert (verdict.mistake and verdict.mistake.name) == mistake, verdict
