"""Find the exercises, and the words that go with them."""

import importlib
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from exercises.task import Exercise, Mistake, Task
from shared.system.language import Text

HERE = Path(__file__).parent
NAMES = tuple(sorted(path.stem for path in HERE.glob("m[0-9][0-9].py")))
SITE = "http://127.0.0.1:8000/"  # where `make serve` puts the course


def exercise(name: str) -> Exercise:
    return importlib.import_module(f"exercises.{name}").EXERCISE


@cache
def texts(name: str) -> dict[str, Any]:
    """What texts/NAME.toml holds."""
    path = HERE / "texts" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def title(name: str) -> Text:
    return Text(**texts(name)["title"])


def scene(name: str) -> Text:
    """What the exercise's picture shows."""
    return Text(**texts(name)["scene"])


def statement(name: str, task: Task) -> Text:
    return Text(**texts(name)[task.name]["task"])


def hints(name: str, task: Task) -> list[Text]:
    """From a nudge to nearly the answer."""
    return [Text(**hint) for hint in texts(name)[task.name]["hints"]]


def diagnosis(name: str, task: Task, mistake: Mistake) -> tuple[Text, Text]:
    """What a mistake is called, and why it is wrong."""
    words = texts(name)[task.name]["mistakes"][mistake.name]
    return Text(**words["name"]), Text(**words["why"])


def description(key: str, values: Mapping[str, object]) -> tuple[Text, Text]:
    """What a shape of error is called, and what to look for."""
    words = texts("patterns")[key]
    name, why = (
        Text(**{k: text.format(**values) for k, text in words[part].items()})
        for part in ("name", "why")
    )
    return name, why


def link(page: str, language: str) -> str:
    """The address of a page of the site, such as "lessons/m01/#own"."""
    return f"{SITE}zh/{page}" if language == "zh" else f"{SITE}{page}"


def lesson(name: str, task: Task, language: str) -> str:
    """Where to read all that is needed to write a function."""
    url = link(f"lessons/{name}/#{task.anchor}", language)
    return message("lesson", language, name=name, part=task.anchor, link=url)


def message(key: str, language: str, **values: object) -> str:
    """One of the checker's own sentences, with `values` filled in."""
    return Text(**texts("messages")[key]).say(language).format(**values)
