"""What the panel sets. Each choice has a key, and a button for each value."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from shared.app.frame import Key
from shared.arrays import Color
from viewer.panel import BUTTON, CHOSEN, MARGIN, MUTED, WIDTH, Cell
from viewer.scene import VIEWS

LABEL_WIDTH = 92
BACKGROUNDS = {"black": (0, 0, 0), "grey": (0.5, 0.5, 0.5), "white": (1, 1, 1)}


@dataclass(frozen=True)
class Choice:
    key: Key[Any]
    buttons: dict[str, Any]  # a label for each value

    def row(self, presses: Counter[str]) -> list[Cell]:
        letter, values = self.key.letters, self.key.values

        def choose(value: object) -> None:
            presses[letter] = values.index(value)

        room = WIDTH - 2 * MARGIN - LABEL_WIDTH
        weights = [len(label) + 2 for label in self.buttons]
        cells = [Cell(f"{letter}  {self.key.help}", LABEL_WIDTH, MUTED)]
        for (label, value), n in zip(
            self.buttons.items(), weights, strict=True
        ):
            fill = CHOSEN if value == self.key.value(presses) else BUTTON
            action = partial(choose, value)
            width = room * n // sum(weights)
            cells.append(Cell(label, width, fill=fill, action=action))
        return cells


def choice(
    letter: str, name: str, buttons: dict[str, Any], start: Any
) -> Choice:
    key = Key(letter, name, tuple(buttons.values()))
    return Choice(key.starting_at(start), buttons)


def all_choices(
    antialias: bool | None, background: Color
) -> dict[str, Choice]:
    backgrounds: dict[str, Color] = dict(BACKGROUNDS)
    if background not in backgrounds.values():
        backgrounds["yours"] = background
    modes = {"as the file": None, "on": True, "off": False}
    scales = {f"{scale:g}": scale for scale in (2, 1, 0.5, 0.25, 0.1)}
    return {
        "view": choice("V", "view", {view: view for view in VIEWS}, "colour"),
        "degree": choice("H", "SH degree", {str(n): n for n in range(4)}, 3),
        "scale": choice("Z", "splat scale", scales, 1),
        "antialias": choice("X", "antialias", modes, antialias),
        "background": choice("B", "background", backgrounds, background),
    }
