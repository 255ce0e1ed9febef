"""What each command does. `folder` is one milestone's, such as my_work/m03."""

import json
import sys
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from exercises import attempt, catalog, judge, pictures, report, source
from exercises.catalog import message
from exercises.folder import count_hint, write_files
from exercises.prose import INDENT, columns, padded, wrap
from exercises.repair import SEARCH_S, Repair, find_repair
from exercises.task import GLSL, NUMPY, Task
from shared.formats.pictures import save_png
from shared.system.errors import WorkshopError, naming
from shared.work.child import PATIENCE_S, Child
from shared.work.errors import WorkError
from shared.work.layout import quoted, require_started, saves, work_option

OWN = "own"  # what `start` takes in place of a milestone
WATCH_S = 0.25  # how often to look for saved files


def command(action: str, folder: Path, *more: str) -> str:
    words = " ".join([action, folder.name, *more])
    return f"python -m exercises {words}{work_option(folder)}"


def window_command(folder: Path) -> str:
    option = work_option(folder) or f" --work {folder.parent}"
    return f"python -m milestones.{folder.name}{option}"


def verdicts_of(folder: Path, child: Child) -> list[judge.Verdict]:
    return judge.check(catalog.exercise(folder.name), folder, child)


def tally(verdicts: Sequence[judge.Verdict], language: str) -> str:
    passed = sum(verdict.passed for verdict in verdicts)
    count = sum(not verdict.unrunnable for verdict in verdicts)
    key = "done" if passed == count else "done_but"
    if any(verdict.failed for verdict in verdicts):
        key = "tally"
    return message(key, language, passed=passed, count=count)


def list_progress(work: Path, names: Sequence[str], language: str) -> None:
    titles = {n: catalog.title(n).say(language) for n in names}
    width = max(map(columns, titles.values()))
    with closing(Child()) as child:
        for name, title in titles.items():
            state = message("not_started", language)
            if saves(work / name):
                state = tally(verdicts_of(work / name, child), language)
            print(f"{name}  {padded(title, width)}  {state}")


def list_functions(work: Path, names: Sequence[str]) -> None:
    """One line of JSON, with a row for each function of started work."""
    with closing(Child()) as child:
        rows = [
            {
                "milestone": name,
                "function": verdict.task.name,
                "side": verdict.side,
                "file": str(
                    source.file_of(work / name, verdict.task, verdict.side)
                ),
                "state": state_of(verdict),
            }
            for name in names
            if saves(work / name)
            for verdict in verdicts_of(work / name, child)
        ]
    print(json.dumps(rows))


def state_of(verdict: judge.Verdict) -> str:
    if verdict.passed:
        return "passed"
    return "failed" if verdict.failed and not verdict.unwritten else "open"


def start(folder: Path, language: str, *, again: bool) -> None:
    exercise = catalog.exercise(folder.name)
    for news in write_files(
        exercise, folder, language, solved=False, replace=again
    ):
        print(news)
    print(message("started", language, check=command("check", folder)))
    invite(folder, language)


def start_own(work: Path, language: str) -> None:
    """Make an empty file for their own renderer. One that exists stays."""
    path = work / f"{OWN}.py"
    with naming(work):
        work.mkdir(parents=True, exist_ok=True)
    with naming(path):
        try:
            path.touch(exist_ok=False)
            print(message("wrote", language, path=path))
        except FileExistsError:
            print(message("own_kept", language, path=path))
    link = catalog.link("lessons/m01/#own", language)
    grade = f"python -m exercises grade --stage m01 -- python {quoted(path)}"
    print(message("own_next", language, link=link, grade=grade))


def invite(folder: Path, language: str) -> None:
    if catalog.exercise(folder.name).drawn:
        print(message("see_it", language, window=window_command(folder)))


def check(folder: Path, language: str) -> bool:
    """Report on the work, and say whether all of it is right."""
    require_started(folder, language)
    for side in (NUMPY, GLSL):  # a picture of an old mistake would mislead
        with naming(picture_file(folder, side)):
            picture_file(folder, side).unlink(missing_ok=True)
    with closing(Child()) as child:
        verdicts = verdicts_of(folder, child)
        print(report.table(folder.name, verdicts, language))
        for verdict in report.worth_explaining(verdicts):
            details = report.details(folder.name, verdict, language)
            print("", "\n\n".join(details), sep="\n")
            if path := write_picture(folder, verdict, child):
                print(INDENT + message("picture", language, path=path))
            sys.stdout.flush()  # there is plenty to read during the search
            if repair := repair_of(folder, verdict, child):
                print("", report.repaired(repair, language), sep="\n")
    passed = not any(verdict.failed for verdict in verdicts)
    print(f"\n{folder.name}: {tally(verdicts, language)}")
    if any(verdict.absent for verdict in verdicts):
        print(message("new_tasks", language, start=command("start", folder)))
    if passed:
        invite(folder, language)
    else:
        print(message("stuck", language, hint=command("hint", folder)))
    return passed


def repair_of(
    folder: Path, verdict: judge.Verdict, child: Child
) -> Repair | None:
    """One edit that mends their code, if it at least compiles."""
    # Trying GLSL takes seconds, which a mistake with a name does not need.
    needless = verdict.mistake and verdict.side == GLSL
    if verdict.case and not (needless or verdict.unwritten):
        with suppress(WorkError):
            suspect = source.file_of(folder, verdict.task, verdict.side)
            job = (folder, verdict.task.name, verdict.side)
            return child.call(suspect, SEARCH_S + 1, find_repair, *job)
    return None


def picture_file(folder: Path, side: str) -> Path:
    return folder / f"check-{side.lower()}.png"


def write_picture(
    folder: Path, verdict: judge.Verdict, child: Child
) -> Path | None:
    """Expected, yours and the difference, if theirs can be drawn."""
    exercise = catalog.exercise(folder.name)
    task, side = verdict.task, verdict.side
    only_changed = verdict.pattern and verdict.pattern.key == "changed"
    if task.challenge or only_changed:  # no picture would show the fault
        return None
    yours = None
    if not verdict.outcome.error:
        with suppress(WorkError):
            suspect = source.file_of(folder, task, side)
            job = (folder, task.name, side)
            yours = child.call(suspect, PATIENCE_S, attempt.picture, *job)
    if yours is None and not verdict.unwritten:
        return None
    sheet = pictures.compare(pictures.draw(exercise, {}), yours)
    save_png(sheet, picture_file(folder, side))
    return picture_file(folder, side)


def watch(folder: Path, language: str) -> None:
    while True:
        saved = saves(folder)
        check(folder, language)
        print(message("watching", language, folder=folder))
        while saves(folder) in (saved, {}):
            time.sleep(WATCH_S)
        print(f"\n----- {time.strftime('%X')} -----")


def task_named(name: str, function: str, language: str) -> Task:
    tasks = {task.name: task for task in catalog.exercise(name).tasks}
    if function not in tasks:
        names = ", ".join(tasks)
        raise WorkshopError(
            message("no_task", language, name=name, task=function, names=names)
        )
    return tasks[function]


def hint(folder: Path, function: str | None, language: str) -> None:
    """One more hint on `function`, or on the one that `check` explains."""
    task = catalog.exercise(folder.name).tasks[0]
    if function:
        task = task_named(folder.name, function, language)
    elif saves(folder):
        with closing(Child()) as child:
            verdicts = verdicts_of(folder, child)
        absent = [verdict for verdict in verdicts if verdict.absent]
        failures = report.worth_explaining(verdicts) or absent
        if not failures:
            print(message("no_hint", language))
            return
        task = failures[0].task
    hints = catalog.hints(folder.name, task)
    shown = hints[: count_hint(folder, task)]
    for number, text in enumerate(shown, start=1):
        which = {"task": task.name, "number": number, "count": len(hints)}
        print(message("hint", language, **which))
        print(wrap(text.say(language), INDENT), end="\n\n")
    print(catalog.lesson(folder.name, task, language))
    if len(shown) < len(hints):
        print(message("more_hints", language))
    else:
        solution = command("solution", folder, task.name)
        print(message("last_hint", language, solution=solution))


def show_solution(name: str, function: str | None, language: str) -> None:
    tasks = catalog.exercise(name).tasks
    for task in [task_named(name, function, language)] if function else tasks:
        for side in task.sides:
            print(f"----- {task.name} ({side}) -----")
            print(source.cut(task, side).whole)


def apply_solution(folder: Path, language: str) -> None:
    exercise = catalog.exercise(folder.name)
    for news in write_files(
        exercise, folder, language, solved=True, replace=True
    ):
        print(news)
