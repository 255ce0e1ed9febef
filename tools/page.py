"""A page's place in the site, and its language."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

# Each language, and where it stands under the site's root.
LANGUAGES = {"en": "", "zh": "zh/"}


@dataclass(frozen=True)
class Page:
    language: str
    name: str  # such as "lessons/m03.md"

    def __str__(self) -> str:
        return f"docs/{self.language}/{self.name}"

    def read(self, project: Path) -> str:
        return (project / str(self)).read_text(encoding="utf-8")

    def t(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english

    @property
    def home(self) -> str:
        """The relative URL of this language's home page."""
        path = PurePosixPath(self.name)
        return "../" * (len(path.parts) - (path.stem == "index")) or "./"

    @property
    def root(self) -> str:
        """The relative URL of the site's root."""
        return self.home + "../" * LANGUAGES[self.language].count("/")


def find_pages(project: Path) -> list[Page]:
    return [
        Page(language, path.relative_to(folder).as_posix())
        for language in LANGUAGES
        for folder in [project / "docs" / language]
        for path in sorted(folder.rglob("*.md"))
    ]
