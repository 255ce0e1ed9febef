"""Look at, render, inspect, convert and train 3D Gaussian splats."""

import sys
from importlib import import_module

from shared.app.options import Parser
from shared.system.errors import plain_errors

# Each is a module here, with `add_options(parser)` and `run(options)`.
COMMANDS = ("view", "render", "info", "convert", "train", "doctor")


@plain_errors()
def main() -> None:
    parser = Parser(prog="splat-workshop", description=__doc__)
    parser.set_defaults(run=lambda _options: parser.print_help())
    commands = parser.add_subparsers(metavar="COMMAND")
    # Importing them all would cost `info` more than reading a file does.
    asked_for = [name for name in COMMANDS if sys.argv[1:2] == [name]]
    for name in asked_for or COMMANDS:
        module = import_module(f"viewer.{name}")
        summary = str(module.__doc__).splitlines()[0]
        command = commands.add_parser(
            name, help=summary, description=summary, conflict_handler="resolve"
        )
        command.set_defaults(run=module.run)
        module.add_options(command)
    options = parser.parse()
    options.run(options)


if __name__ == "__main__":
    main()
