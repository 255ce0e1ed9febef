"""Figures and numbers: quaternions."""

import numpy as np
from matplotlib.figure import Figure

from shared.arrays import Floats, unit
from shared.quaternion import rotation_matrix, splat_axes, turn
from shared.scenes.orbit import Orbit
from tools.figures.sketch import arrow, blank, dots, line
from tools.figures.style import BLUE, GREEN, INK, MUTED, ORANGE, Translate
from tools.figures.theory_common import ORIGIN, label, panels
from tools.figures.writing import tex

# Skew, because a turn about x, y or z leaves most of the matrix untested.
AXIS = unit(np.array([2.0, 3.0, 6.0]))
DEGREES = 60


def figure_turn_about_axis(t: Translate) -> Figure:
    figure, (space, above) = panels(
        3.2, t("From the side", "侧视"), t("Looking down n", "沿 n 俯视")
    )
    n, v = np.array([0.0, 1, 0]), np.array([1.0, 1.1, 0])
    hub = n * (n @ v)

    def sweep(degrees: float) -> Floats:
        angles = np.linspace(0, degrees, 49)
        return rotation_matrix(np.array([turn(n, a) for a in angles])) @ v

    circle, arc = sweep(360), sweep(DEGREES)
    side = Orbit(yaw=115, pitch=24).camera((1, 1)).rotation[:, :2]
    top = Orbit(pitch=90).camera((1, 1)).rotation[:, :2]
    for plot, view in ((space, side), (above, top)):
        line(plot, circle @ view, MUTED, lw=1)
        line(plot, (hub + 0.3 * (arc - hub)) @ view, lw=1)
        line(plot, np.array([v, hub, arc[-1]]) @ view, MUTED, ls=":")
        arrow(plot, arc[-1] @ view, ORANGE)
        dots(plot, hub @ view, INK, 4)
    line(space, [ORIGIN, 1.7 * n @ side], MUTED, ls="--", lw=1)
    arrow(space, 0.8 * n @ side, INK)
    arrow(space, v @ side, BLUE)
    label(space, (-0.1, 0.5), "n")
    label(space, v @ side + (-0.1, -0.13), "v", BLUE)
    label(space, arc[-1] @ side + (0.16, -0.14), "R v", ORANGE)
    blank(space, (-1.15, 1.15), (-0.2, 1.8))
    arrow(above, (v - hub) @ top, BLUE)
    arrow(above, np.cross(n, v) @ top, GREEN)
    label(above, (0.55, -0.17), "v⊥", BLUE)
    label(above, (-0.08, 0.55), "n × v", GREEN, "right")
    label(above, (0.75, 1.0), "R v⊥", ORANGE)
    label(above, (0.38, 0.22), "θ")
    blank(above, (-1.2, 1.2), (-1.1, 1.15))
    return figure


def figure_half_angle(t: Translate) -> Figure:
    figure, (plot,) = panels(2.8, "")
    angles = np.linspace(0, 720, 97)
    w, _, _, z = np.array([turn(np.eye(3)[2], a) for a in angles]).T
    plot.plot(angles, w, color=BLUE)
    plot.plot(angles, z, color=ORANGE)
    line(plot, [(0, 0), (720, 0)], MUTED, lw=0.6)
    for angle, name in ((DEGREES, "q"), (DEGREES + 360, "−q")):
        line(plot, [(angle, -1.05), (angle, 1.05)], MUTED, ls=":")
        dots(plot, (angle, np.interp(angle, angles, w)), BLUE, 8)
        dots(plot, (angle, np.interp(angle, angles, z)), ORANGE, 8)
        label(plot, (angle, 1.25), name)
    label(plot, (200, -0.5), "w", BLUE)
    label(plot, (310, 0.7), "z", ORANGE)
    plot.set(xticks=range(0, 721, 180), yticks=(-1, 0, 1), ylim=(-1.1, 1.4))
    plot.set_xlabel(t("turn θ, in degrees", "转角 θ（度）"))
    return figure


def numbers_skew_turn() -> dict[str, str]:
    q = turn(AXIS, DEGREES)
    rotation = rotation_matrix(q)
    scale = np.array([2.0, 1.0, 0.1])
    misread = np.roll(q, 1)  # its last number taken for w
    return {
        "degrees": tex(DEGREES),
        "axis": tex(AXIS, 3),
        "quaternion": tex(q, 3),
        "matrix": tex(rotation, 3),
        "turned_axis": tex(rotation @ AXIS, 3),
        "trace": tex(np.trace(rotation), 3),
        "scale": tex(scale),
        "first_axis": tex(splat_axes(q, scale)[0], 3),
        "misread": tex(np.degrees(2 * np.arccos(misread[0])), 0),
    }
