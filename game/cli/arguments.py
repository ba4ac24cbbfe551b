"""The game's flags and commands. Every command imports this, so it loads nothing of the game."""

from argparse import ArgumentParser
from pathlib import Path

from solver.analysis.difficulty import TRAY_KINDS
from solver.cli.arguments import BOARD_HELP, AddCommand, add_puzzle_options
from solver.language import tr


def declare(parser: ArgumentParser, add_command: AddCommand) -> None:
    parser.set_defaults(run="game.cli.launch:launch")
    parser.add_argument("--board", metavar="B", help=tr(BOARD_HELP))
    add_puzzle_options(parser)
    parser.add_argument(
        "--seed", metavar="N", type=int, help=tr("repeat a shuffle, or give a level another start")
    )
    parser.add_argument("--picture", metavar="FILE", type=Path, help=tr("play with your own image"))
    parser.add_argument("--mode", metavar="M", help=tr("classic, relay, marathon, blind or fewest"))
    parser.add_argument("--kind", choices=TRAY_KINDS, help=tr("play a new traffic jam or Klotski"))
    parser.add_argument("--daily", action="store_true", help=tr("play today's puzzle"))
    parser.add_argument("--level", metavar="ID", help=tr("play a level of the Journey"))
    parser.add_argument(
        "--screen", action="store_true", help=tr("watch another game on the screen")
    )

    records = add_command(
        "records", "game.cli.records:command", tr("print your finished games as CSV")
    )
    records.add_argument("--json", action="store_true", help=tr("print one JSON object a game"))

    levels = add_command("levels", "game.cli.levels:command", tr("list the levels of the Journey"))
    levels.add_argument("--json", action="store_true", help=tr("print one JSON object a level"))
    levels.add_argument("--all", action="store_true", help=tr("with --json, list the trays too"))
