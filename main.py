"""Slidewise: the game, or one of the commands `solve`, `compare` and `tables`."""

import sys
from argparse import Namespace


def play(arguments: Namespace) -> int:
    from game.launch import launch  # only the game pays for loading pygame

    return launch(arguments)


def main() -> None:
    try:
        from solver.cli import program
    except KeyboardInterrupt:  # from here on, `program` hears Ctrl-C
        sys.exit(130)
    program.leave(program.run(sys.argv[1:], default=play))


if __name__ == "__main__":
    main()
