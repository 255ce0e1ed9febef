"""`python -m exercises grade`: its options, and what it prints."""

import argparse
import sys
from pathlib import Path

from exercises.grade import report
from exercises.grade.grading import grade
from exercises.grade.program import TIMEOUT_S
from exercises.grade.stages import STAGES
from shared.app.options import number
from shared.system.errors import WorkshopError
from shared.system.files import require_writable


def seconds(text: str) -> float:
    if (value := number(text)) <= 0:
        raise ValueError(text)
    return value


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] -- COMMAND..."
    add = parser.add_argument
    add(
        "--stage",
        action="append",
        choices=STAGES,
        metavar="NAME",
        help="only this stage, m01 to m08; may be repeated",
    )
    add("--json", action="store_true", help="print the verdicts as JSON")
    add(
        "--timeout",
        type=seconds,
        default=TIMEOUT_S,
        metavar="SECONDS",
        help=f"how long one picture may take ({TIMEOUT_S:g})",
    )
    add(
        "command",
        nargs="*",
        metavar="COMMAND",
        help="is run as: COMMAND... scene.ply cameras.json out.png",
    )


def run(options: argparse.Namespace, work: Path, language: str) -> bool:
    """Grade and report. Returns whether every stage passed."""
    if not options.command:
        raise WorkshopError(report.message("no_command", language))
    folder = work / "grade"
    require_writable(folder, folder=True)

    stages = sorted(set(options.stage or STAGES))
    verdicts = grade(options.command, stages, options.timeout)
    for verdict in verdicts:
        report.keep_files(verdict, folder / verdict.name)

    lines = list(report.table(verdicts, language))
    # Later stages build on the first that fails, so that is the one to mend.
    first = next((v for v in verdicts if not v.passed), None)
    if first:
        where = folder / first.name
        lines += ["", *report.details(first, options.command, where, language)]
    if options.json:
        print(report.as_json(verdicts, language))
    print(*lines, sep="\n", file=sys.stderr if options.json else sys.stdout)
    return first is None
