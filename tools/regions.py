"""Find the marked regions of the course's source.

`# region NAME` opens one and `# endregion NAME` closes it (`//` in GLSL).
They may nest. A name may be used once in Python and once in GLSL.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from shared.system.errors import WorkshopError

# Python comes before GLSL here, and so it does in a page's tabs.
FOLDERS = ("shared", "milestones", "viewer", "examples", "shaders")
SUFFIXES = (".py", ".glsl", ".vert", ".frag", ".comp")
MARKER = re.compile(r"\s*(?:#|//) (region|endregion) ([\w-]+)\s*$")


@dataclass(frozen=True)
class Region:
    name: str
    path: str  # from the project's root
    first: int  # line numbers, from 1, of what lies between the markers
    last: int

    @property
    def is_python(self) -> bool:
        return self.path.endswith(".py")


def read_regions(path: str, text: str) -> list[Region]:
    regions = []
    opened: list[tuple[str, int]] = []
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if not (marker := MARKER.match(line)):
            continue
        kind, name = marker.groups()
        if kind == "region":
            opened.append((name, number))
        elif name not in dict(opened):
            raise WorkshopError(f"{path}:{number}: {name} was never opened")
        elif opened[-1][0] != name:
            break
        else:
            start = opened.pop()[1]
            # The formatter puts blank lines before a closing marker.
            filled = [n for n in range(start + 1, number) if lines[n - 1]]
            if not filled:
                raise WorkshopError(f"{path}:{start}: region {name} is empty")
            regions.append(Region(name, path, filled[0], filled[-1]))
    if opened:
        name, number = opened[-1]
        raise WorkshopError(f"{path}:{number}: region {name} is not closed")
    return regions


def find_regions(project: Path) -> tuple[list[Region], list[str]]:
    """Every region, and what is wrong with the markers."""
    found: dict[tuple[str, bool], Region] = {}
    problems = []
    for folder in FOLDERS:
        for file in sorted((project / folder).rglob("*")):
            if file.suffix not in SUFFIXES:
                continue
            path = file.relative_to(project).as_posix()
            try:
                regions = read_regions(path, file.read_text(encoding="utf-8"))
            except WorkshopError as error:
                problems.append(str(error))
                continue
            for region in regions:
                key = (region.name, region.is_python)
                if (first := found.setdefault(key, region)) is not region:
                    problems.append(
                        f"{path}: region {region.name} is also in {first.path}"
                    )
    return list(found.values()), problems
