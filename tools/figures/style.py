"""How figures look.

Each colour here is a stand-in: on the page it becomes the theme's own shade,
light or dark. Any other colour stays as it is drawn.
"""

from collections.abc import Callable
from typing import Any

from cycler import cycler
from matplotlib.figure import Figure

Translate = Callable[[str, str], str]  # t("English", "中文")

INK = "#1d2433"
MUTED = "#7d8799"
PAPER = "#fffffe"  # the page's own ground, to put behind a label
ORANGE = "#e2681a"
BLUE = "#2b76d9"
GREEN = "#1a9667"
RED = "#d63c4e"
PURPLE = "#8a57d6"

# The CSS variable that stands for each colour on the page.
THEMED = {
    INK: "--ink",
    MUTED: "--muted",
    PAPER: "--paper",
    ORANGE: "--orange",
    BLUE: "--blue",
    GREEN: "--green",
    RED: "--red",
    PURPLE: "--purple",
}

# In force while the site draws a figure.
SETTINGS: dict[Any, Any] = {
    "font.size": 11,
    "text.color": INK,
    "axes.titlesize": 11.5,
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE]),
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "grid.color": MUTED,
    "grid.alpha": 0.25,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "lines.solid_capstyle": "round",
    "patch.edgecolor": INK,
    "svg.fonttype": "none",  # real text, in the page's font
}


def new_figure(width_in: float, height_in: float) -> Figure:
    return Figure(
        figsize=(width_in, height_in), facecolor="none", layout="constrained"
    )
