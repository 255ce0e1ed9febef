"""The figures and worked numbers of m12."""

from dataclasses import replace
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Wedge

from shared.arrays import Floats
from shared.blending import gaussian
from shared.fit.built_in import photograph
from shared.fit.gpu.densify import choose
from shared.fit.gpu.recipe import Recipe
from shared.fixed_point import fixed_point_sums
from shared.ssim import SSIM_C1, SSIM_C2, WINDOW, ssim, ssim_map
from tools.figures.style import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    Translate,
    new_figure,
)
from tools.figures.writing import listed
from tools.labs.island import ORBIT, SPLATS

SIZE = (160, 120)
CLOSE_ORBIT = replace(ORBIT, distance=2.6)  # so that little is background
BLUR_PX = 1.5
TERMS, ONE = np.array([1000, 0.001, -1000], np.float32), 10_000
# Windows of two pixels: a photograph's, and two that L1 cannot tell apart.
WINDOWS = {"wanted": (0.3, 0.7), "flat": (0.5, 0.5), "bright": (0.5, 0.9)}
SCORES, ALLOWED = np.array([3.0, -1, 8, 1, 5]), 6  # four stay, and two split


@cache
def close_up() -> Floats:
    return photograph(SPLATS, CLOSE_ORBIT.camera(SIZE)) / 255


def spoiled(
    picture: Floats, blur_px: float = 0, shift_px: int = 0, gain: float = 1
) -> Floats:
    """Moved to the right, brightened and blurred, as in m12's lab."""
    offsets = np.arange(len(WINDOW)) - len(WINDOW) // 2
    weights = gaussian(offsets**2 / max(blur_px, 0.01) ** 2)
    columns = np.arange(picture.shape[1])
    picture = picture.take(columns - shift_px, 1, mode="clip")
    for axis in range(2):
        places = np.arange(picture.shape[axis])
        moved = [picture.take(places + n, axis, mode="clip") for n in offsets]
        picture = np.average(moved, axis=0, weights=weights)
    return gain * picture


def numbers_m12() -> dict[str, str]:
    def against_wanted(name: str) -> float:
        x, y = np.array([WINDOWS[name], WINDOWS["wanted"]])
        return float(ssim(np.mean([x, y, x * x + y * y, x * y], axis=1)))

    a, b, c = TERMS
    flat, wanted = np.array([WINDOWS["flat"], WINDOWS["wanted"]])
    return {name: listed(values) for name, values in WINDOWS.items()} | {
        "large": listed(a),
        "small": listed(b),
        "in_order": f"{a + b + c:.3g}",
        "reordered": f"{a + c + b:.3g}",
        "one": f"{ONE:,}",
        "fixed": listed(fixed_point_sums(np.zeros(3, int), TERMS, ONE, 1)),
        "overflow": f"{2**31 // ONE:,}",
        "window": f"{len(WINDOW)}",
        "c1": f"{SSIM_C1:g}",
        "c2": f"{SSIM_C2:g}",
        "l1": f"{abs(flat - wanted).mean():g}",
        "flat_ssim": f"{against_wanted('flat'):.2f}",
        "bright_ssim": f"{against_wanted('bright'):.2f}",
        "scores": listed(SCORES).replace("-", "−"),
        "parents": listed(choose(SCORES, ALLOWED, Recipe(most_split=1))),
        "splats_a_pixel": f"{Recipe.splats_a_pixel:g}",
        "ssim_share": f"{Recipe.ssim_share:g}",
        "least_opacity": f"{Recipe.least_opacity:g}",
        "most_split": f"{Recipe.most_split:.0%}",
        "grown": f"{Recipe.grown:.0%}",
        "settled": f"{Recipe.settled:.0%}",
    }


def figure_m12_losses(t: Translate) -> Figure:
    wanted = close_up()
    blurred = spoiled(wanted, BLUR_PX)
    gain = 1 - abs(blurred - wanted).sum() / wanted.sum()  # for the same L1
    pictures = {
        t("photograph", "照片"): wanted,
        t("darker", "变暗"): gain * wanted,
        t("blurred", "变糊"): blurred,
    }
    figure = new_figure(6.5, 2.1)
    for axes, (name, picture) in zip(
        figure.subplots(1, 3), pictures.items(), strict=True
    ):
        l1, likeness = abs(picture - wanted), ssim_map(picture, wanted)
        axes.imshow(picture.clip(0, 1))
        axes.set_title(
            f"{name}\nL1 {l1.mean():.3f}, SSIM {likeness.mean():.2f}"
        )
        axes.set_axis_off()
    return figure


def figure_m12_cancel(t: Translate) -> Figure:
    x = np.linspace(-6, 6, 49)
    drawn = 0.55 * gaussian(x**2 / 2.5**2)
    wanted = 0.9 * gaussian((abs(x) - 2.2) ** 2 / 0.9**2)
    figure = new_figure(6.5, 3.2)
    above, below = figure.subplots(2, sharex=True)
    above.plot(x, wanted, color=INK, label=t("photograph", "照片"))
    above.plot(x, drawn, color=GREEN, label=t("one splat", "一个高斯点"))
    above.legend(loc="upper left", bbox_to_anchor=(1, 1))
    pull = np.sign(wanted - drawn) * drawn * x  # minus L1's slope, to scale
    for side, color, label in [
        (pull > 0, ORANGE, t("pulls right", "向右拉")),
        (pull < 0, BLUE, t("pulls left", "向左拉")),
    ]:
        below.bar(x[side], pull[side], 0.18, color=color, label=label)
    below.legend(loc="upper left", bbox_to_anchor=(1, 1))
    below.set(xlabel=t("pixels", "像素"), xticks=[], yticks=[0])
    above.set(yticks=[0])
    return figure


def draw_camera(axes: Axes, place: Floats, facing_deg: float) -> None:
    x, y = place
    for reach, alpha in [(2.6, 0.09), (0.35, 1)]:
        sides = facing_deg - 25, facing_deg + 25
        axes.add_patch(
            Wedge((x, y), reach, *sides, facecolor=BLUE, alpha=alpha, lw=0)
        )


def figure_m12_walk(t: Translate) -> Figure:
    figure = new_figure(6.5, 2.9)
    spot, ring = figure.subplots(1, 2)
    spot.set_title(t("Turning on the spot: no depth", "原地转身：没有深度"))
    ring.set_title(t("Walking round: rays cross", "绕着走：光线相交"))
    for facing_deg in range(30, 151, 30):
        draw_camera(spot, np.array([0, -2]), facing_deg)
    for facing_deg in range(0, 360, 20):
        angle = np.radians(facing_deg)
        place = -2 * np.array([np.cos(angle), np.sin(angle)])
        draw_camera(ring, place, facing_deg)
    for axes in (spot, ring):
        axes.add_patch(Circle((0, 0), 0.4, facecolor=ORANGE, edgecolor=MUTED))
        axes.set(xlim=(-2.7, 2.7), ylim=(-2.2, 2.2), aspect=1)
        axes.set_axis_off()
    return figure
