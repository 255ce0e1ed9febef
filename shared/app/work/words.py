"""What is said to a learner, in both of the course's languages."""

import locale
import os
from dataclasses import dataclass

LANGUAGES = ("en", "zh")
LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")  # the first one wins


@dataclass(frozen=True)
class Text:
    en: str
    zh: str

    def say(self, language: str) -> str:
        return self.zh if language == "zh" else self.en


def locale_language() -> str:
    names = [
        *map(os.environ.get, LOCALE_VARIABLES),
        locale.setlocale(locale.LC_CTYPE),
    ]
    name = next(filter(None, names), "").lower()
    # Windows sets no variable, and spells the language out.
    return "zh" if name.startswith(("zh", "chinese")) else "en"


class WorkError(Exception):
    """Something wrong in a learner's code, at `place`: a file and a line."""

    def __init__(self, place: str, text: Text) -> None:
        super().__init__(place, text)  # so that it can be pickled
        self.place = place
        self.text = text

    def say(self, language: str) -> str:
        return f"{self.place}: {self.text.say(language)}"


class StuckError(WorkError):
    """The code ran for too long, and was stopped."""


class UnwrittenError(WorkError):
    """A function is still as the starter left it."""

    name = ""

    @classmethod
    def at(cls, place: str, name: str) -> "UnwrittenError":
        text = Text(f"{name} is not written yet", f"{name} 还没有写")
        error = cls(place, text)
        error.name = name
        return error
