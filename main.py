"""Slidewise: reads the arguments, then starts the game or a command."""

import sys
from argparse import Namespace
from pkgutil import resolve_name

# Each is imported only when it is run, so that only the game pays for loading pygame.
GAME = "game.launch:launch"
COMMANDS = {
    "solve": "solver.cli.solve:command",
    "compare": "solver.cli.compare:command",
    "shuffle": "solver.cli.shuffle:command",
    "records": "game.storage.records.transfer:command",
    "levels": "game.rules.listing:command",
    "tables": "solver.cli.tables:command",
}


def start(arguments: Namespace) -> int:
    return int(resolve_name(COMMANDS[arguments.command] if arguments.command else GAME)(arguments))


def main() -> None:
    if getattr(sys, "frozen", False):
        resolve_name("solver.runtime.children:restore_library_path")()
    if sys.argv[1:2] == ["--child"]:  # how the download starts its own helpers
        resolve_name("solver.runtime.children:serve")()
    try:
        from solver.cli import program
    except KeyboardInterrupt:  # from here on, `program` hears Ctrl-C
        sys.exit(130)
    program.leave(program.run(sys.argv[1:], start))


if __name__ == "__main__":
    main()
