"""m11's lab, against the trainer's own pictures of its recording."""

from dataclasses import replace

import pytest

from shared.fit.built_in import photograph
from shared.pictures import psnr
from tests.site.lab_page import visits

VIEW = {"yaw": 47.5, "pitch": 31, "distance": 4.3}

visit = pytest.fixture(visits)


def test_the_lab_steps_through_the_recorded_fit(visit):
    from tools.labs import m11

    lab = visit("m11").reach("live")
    camera = replace(m11.ORBIT, **VIEW).camera(m11.SIZE)
    island, scores = photograph(m11.SPLATS, camera), []
    for index in (0, 6, len(m11.STEPS) - 1):
        lab.set(**VIEW, snapshot=index)
        splats, step = m11.SNAPSHOTS[index], m11.STEPS[index]
        fit = photograph(splats, camera)
        error = (4 * abs(fit - island.astype(int))).clip(0, 255)
        panels = lab.picture()[::2, ::2]  # without the seams, from here on
        assert psnr(panels[:118, :158], island[:118, :158]) > 50
        assert psnr(panels[:118, 162:], fit[:118, 2:]) > 50
        assert psnr(panels[122:, :158], error[2:, :158]) > 40
        scores.append(psnr(fit, island))
        loss = m11.LOSS[step - 1]
        lab.assert_shows(
            step=step, count=len(splats), loss=loss, psnr=scores[-1]
        )
    assert scores[0] + 3 < scores[1] < scores[2] - 3

    lab.set(size=0.5)
    shrunk = photograph(replace(splats, scales=splats.scales / 2), camera)
    assert psnr(lab.picture()[:236:2, 324::2], shrunk[:118, 2:]) > 50
