"""A milestone's folder of work. Learners keep these, so it cannot change.

my_work/m03/m03.py                   the NumPy functions
my_work/m03/lib/project_axis.glsl    one file for each GLSL function
"""

from pathlib import Path

from shared.gl.gpu import saved_at
from shared.system.errors import WorkshopError
from shared.system.language import Text

CODE_SUFFIXES = (".py", ".glsl", ".vert", ".frag", ".comp")
DEFAULT_WORK = Path("my_work")


def python_file(folder: Path) -> Path:
    return folder / f"{folder.name}.py"


def glsl_file(folder: Path, function: str) -> Path:
    return folder / "lib" / f"{function}.glsl"


def earlier_folders(folder: Path) -> list[Path]:
    """The folders of the milestones before this one, the earliest first."""
    others = sorted(folder.parent.glob("m[0-9][0-9]"))
    return [other for other in others if "m00" < other.name < folder.name]


def saves(folder: Path) -> dict[Path, int | None]:
    """When each file of code was last saved."""
    paths = (p for p in folder.rglob("*") if p.suffix in CODE_SUFFIXES)
    return {path: saved_at(path) for path in paths}


def quoted(path: Path) -> str:
    """A path as one word, for a command that we suggest."""
    return f'"{path}"' if " " in str(path) else str(path)


def work_option(folder: Path) -> str:
    """What a command needs at its end to find `folder`."""
    work = folder.parent
    return "" if work == DEFAULT_WORK else f" --work {quoted(work)}"


def require_started(folder: Path, language: str) -> None:
    if not saves(folder):
        start = f"python -m exercises start {folder.name}{work_option(folder)}"
        text = Text(
            f"{folder} holds no work yet. Begin with: {start}",
            f"{folder} 里还没有练习。请先运行：{start}",
        )
        raise WorkshopError(text.say(language))
