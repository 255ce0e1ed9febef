"""Write the course's functions yourself, in NumPy and GLSL, and check them."""

import argparse
import sys
from pathlib import Path

from exercises import catalog, commands
from exercises.grade import command as grade
from shared.app.options import Parser
from shared.system.errors import WorkshopError, plain_errors
from shared.system.language import LANGUAGES, locale_language
from shared.work.layout import DEFAULT_WORK

ACTIONS = {
    "list": "show your progress",
    "start": "write a milestone's starters, keeping any that you edited; "
    "or with `own`, an empty file for your own renderer",
    "check": "run your code, and say what is wrong with it",
    "hint": "give one more hint",
    "solution": "show the course's answer",
    "grade": "judge a renderer, in any language, by its pictures",
}


def add_common_options(parser: argparse.ArgumentParser) -> None:
    # With no defaults, they may stand before the action or after it.
    parser.add_argument(
        "--lang",
        choices=LANGUAGES,
        default=argparse.SUPPRESS,
        help="English or 中文 (as your locale says)",
    )
    parser.add_argument(
        "--work",
        type=Path,
        default=argparse.SUPPRESS,
        metavar="DIR",
        help=f"where your work is ({DEFAULT_WORK})",
    )


def make_parser() -> Parser:
    parser = Parser(prog="python -m exercises", description=__doc__)
    add_common_options(parser)
    subparsers = parser.add_subparsers(dest="action")
    actions = {
        name: subparsers.add_parser(name, help=help, description=help)
        for name, help in ACTIONS.items()
    }
    for name, action in actions.items():
        add_common_options(action)
        if name == "grade":
            grade.add_options(action)
        elif name == "list":
            action.add_argument("milestones", nargs="*", help="just these")
        else:
            more = (commands.OWN,) if name == "start" else ()
            action.add_argument("milestone", choices=catalog.NAMES + more)
        if name in ("hint", "solution"):
            action.add_argument("function", nargs="?", help="just this one")
    for name, flag, help in [
        ("list", "--json", "print each function's state, for a program"),
        ("start", "--again", "replace edited files too, keeping copies"),
        ("check", "--watch", "check again on each save, until Ctrl-C"),
        ("solution", "--apply", "write it over your files, keeping copies"),
    ]:
        actions[name].add_argument(flag, action="store_true", help=help)
    return parser


@plain_errors()
def main() -> None:
    parser = make_parser()
    options = parser.parse_args()
    language = getattr(options, "lang", locale_language())
    work = getattr(options, "work", DEFAULT_WORK)
    if options.action is None:
        parser.print_help()
        return
    if options.action == "list":
        names = options.milestones or catalog.NAMES
        if unknown := set(names) - set(catalog.NAMES):
            parser.error(f"there is no exercise {min(unknown)}")
        if options.json:
            commands.list_functions(work, names)
        else:
            commands.list_progress(work, names, language)
        return
    if options.action == "grade":
        sys.exit(0 if grade.run(options, work, language) else 1)
    folder = work / options.milestone
    match options.action:
        case "start" if options.milestone == commands.OWN:
            commands.start_own(work, language)
        case "start":
            commands.start(folder, language, again=options.again)
        case "check" if options.watch:
            commands.watch(folder, language)
        case "check":
            sys.exit(0 if commands.check(folder, language) else 1)
        case "hint":
            commands.hint(folder, options.function, language)
        case "solution" if not options.apply:
            commands.show_solution(folder.name, options.function, language)
        case "solution" if options.function:
            raise WorkshopError(catalog.message("apply_all", language))
        case "solution":
            commands.apply_solution(folder, language)


if __name__ == "__main__":
    main()
