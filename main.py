"""Slidewise: reads the arguments, then starts the game or a command."""

import sys
from pkgutil import resolve_name


def main() -> None:
    if getattr(sys, "frozen", False):
        resolve_name("solver.runtime.children:restore_library_path")()
    if sys.argv[1:2] == ["--child"]:  # how the download starts its own helpers
        resolve_name("solver.runtime.children:serve")()
    try:
        from game.cli.arguments import declare
        from solver.cli import program
    except KeyboardInterrupt:  # from here on, `program` hears Ctrl-C
        sys.exit(130)
    program.leave(program.run(sys.argv[1:], declare))


if __name__ == "__main__":
    main()
