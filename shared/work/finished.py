"""Which functions of earlier milestones `--work` may use: those that pass."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from shared.system.errors import WorkshopError
from shared.work.layout import earlier_folders, require_started, saves


@dataclass(frozen=True)
class Work:
    """A milestone's folder, and what it takes from those before it."""

    folder: Path
    # Each finished function's file and name, the earliest first.
    finished: tuple[tuple[Path, str], ...] = ()
    failing: tuple[str, ...] = ()  # the names of those that are not finished


def require_work(folder: Path, language: str) -> None:
    """Refuse if neither this milestone nor an earlier one is started."""
    if not any(map(saves, earlier_folders(folder))):
        require_started(folder, language)


def gather(folder: Path) -> Work:
    """Run the checker on the earlier work, and sort out what passes.

    It runs as a command, since the library may not import `exercises`.
    """
    names = [one.name for one in earlier_folders(folder) if saves(one)]
    if not names:
        return Work(folder)
    words = ["list", *names, "--json", f"--work={folder.parent}"]
    answer = subprocess.run(
        [sys.executable, "-m", "exercises", *words],
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if answer.returncode:
        cause = answer.stderr.decode(errors="replace").strip()
        raise WorkshopError(f"earlier work could not be checked: {cause}")
    # Whatever a learner's code printed comes before the last line.
    rows = json.loads(answer.stdout.splitlines()[-1])
    return Work(
        folder,
        tuple(
            (Path(row["file"]), row["function"])
            for row in rows
            if row["state"] == "passed"
        ),
        tuple(
            f"{row['function']} ({row['side']})"
            for row in rows
            if row["state"] == "failed"
        ),
    )
