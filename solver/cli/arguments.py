"""The solver's commands and their flags, and the puzzle that those ask for."""

import argparse
import math
import os
import re
import sys
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import NoReturn

import solver
from solver.analysis.difficulty import DIFFICULTIES, TRAY_KINDS
from solver.board import Board, Size
from solver.engines import DEFAULT_METHOD, HEURISTICS, METHODS, Request
from solver.errors import InvalidBoardError
from solver.language import ENGLISH, languages, phrase, tr
from solver.library import pointing_to
from solver.notation import read_goal, read_puzzle, read_size
from solver.notation.readers import is_readable
from solver.notation.text import LONGEST, read_file
from solver.pictures.files import has_signature
from solver.tiles.goals import PRESETS, preset
from solver.tiles.paths import TILES_METRIC
from solver.tiles.puzzle import TilePuzzle
from solver.trays import rules as tray_rules

BOARD_HELP = phrase("a board such as '8 0 3/7 1 6/5 4 2', a file's path, or - for standard input")
FOR_TRAYS = phrase("--rails and --metric step are only for trays.")
_FILE_NAME = re.compile(r"[^\s,;|\[]*[A-Za-z]{3}[^\s,;|\[]*|[^\n,;|]+\.[A-Za-z]{2,4}")
_BEGINS_WITH_A_GAP = re.compile(r"-[,;/|\t\n]|-[\w#-]*[/\n]|-[\w#-]{35}$")
# Those of argparse's own messages that a user can meet. `parse` has it translate them.
_ARGPARSE_SAYS = (
    phrase("usage: "),
    phrase("positional arguments"),
    phrase("options"),
    phrase("show this help message and exit"),
    phrase("argument %(argument_name)s: %(message)s"),
    phrase("ambiguous option: %(option)s could match %(matches)s"),
    phrase("expected one argument"),
    phrase("ignored explicit argument %r"),
    phrase("invalid %(type)s value: %(value)r"),
    phrase("invalid choice: %(value)r (choose from %(choices)s)"),
    phrase("not allowed with argument %s"),
)


# Given a command's name, its function and its help. The function is named as text, and imported
# only when it is run, so that only the game pays for loading pygame.
AddCommand = Callable[[str, str, str], argparse.ArgumentParser]
Declare = Callable[[argparse.ArgumentParser, AddCommand], None]  # adds the game's own


class UsageError(ValueError):
    """The arguments make no sense."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(tr("{message}. See '{prog} --help'.", message=message, prog=self.prog))


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(tr("{text!r} is not a number of seconds above 0", text=text))


def _up_to(most: int, text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise argparse.ArgumentTypeError(
            tr("{text!r} is not a whole number from 1 to {most}", text=text, most=most)
        )
    return int(text)


_threads = partial(_up_to, 256)
_count = partial(_up_to, 999_999_999)


def _date(text: str) -> date:
    try:
        return date.today() if text == "today" else date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            tr("{text!r} is not a date like 2027-01-31, or today", text=text)
        ) from None


def add_puzzle_options(parser: argparse.ArgumentParser, default: object = None) -> None:
    goals = tr(
        "a board, a file, or one of {choices} (default: {usual})",
        choices=", ".join(PRESETS),
        usual=PRESETS[0],
    )
    parser.add_argument("--goal", metavar="G", default=default, help=goals)
    parser.add_argument(
        "--size", metavar="S", default=default, help=tr("4, or width by height: 5x3")
    )


def _add_search_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="BOARD", nargs="*", help=tr(BOARD_HELP))
    add_puzzle_options(parser, argparse.SUPPRESS)
    parser.add_argument(
        "--time-limit", metavar="SECONDS", type=_seconds, help=tr("for each search")
    )
    parser.add_argument("--threads", metavar="N", type=_threads, help=tr("default: every core"))


def _parser(declare_game: Declare) -> argparse.ArgumentParser:
    about = tr("A sliding-tile puzzle and its solver. With no command, opens the game.")
    parser = _Parser(description=about)
    version = f"Slidewise {solver.__version__}"
    parser.add_argument(
        "--version", action="version", version=version, help=tr("print the version")
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add_command(name: str, run: str, about: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about)
        command.set_defaults(run=run)
        return command

    solve = add_command("solve", "solver.cli.solve:command", tr("print the solution to a board"))
    _add_search_options(solve)
    solve.add_argument(
        "--batch", metavar="FILE", help=tr("solve a file, or -, of many boards or trays")
    )
    solve.add_argument(
        "--image", metavar="FILE", type=Path, help=tr("read the board from a screenshot or a photo")
    )
    solve.add_argument(
        "--tray",
        metavar="T",
        help=tr("solve a tray of big pieces, such as ABBC/ABBC/DEEF/DGHF/I..J"),
    )
    solve.add_argument(
        "--rails", action="store_true", help=tr("a tray's long pieces move only along their length")
    )
    solve.add_argument(
        "--method", choices=METHODS, default=DEFAULT_METHOD, help=tr("default: %(default)s")
    )
    solve.add_argument(
        "--metric",
        choices=tray_rules.METRICS,
        default=TILES_METRIC,
        help=tr(
            "stm counts each tile or piece, mtm each straight slide, and step each cell that a "
            "piece goes (default: %(default)s)"
        ),
    )
    solve.add_argument("--heuristic", choices=HEURISTICS, help=tr("for astar (default: manhattan)"))
    output = solve.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help=tr("print one JSON object a board"))
    output.add_argument("--watch", action="store_true", help=tr("animate the solution"))

    compare = add_command(
        "compare", "solver.cli.compare:command", tr("run every method on a board")
    )
    _add_search_options(compare)
    compare.add_argument("--batch", metavar="FILE", help=tr("print means over a file of boards"))
    compare.add_argument(
        "--heuristic", metavar="FILE.py:NAME", help=tr("also run A* with that function of yours")
    )
    output = compare.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help=tr("print one JSON object a method"))
    output.add_argument(
        "--csv", action="store_true", help=tr("print a row for each board and method")
    )

    shuffle = add_command("shuffle", "solver.cli.shuffle:command", tr("print shuffled boards"))
    add_puzzle_options(shuffle, argparse.SUPPRESS)
    add = shuffle.add_argument
    add("--kind", choices=TRAY_KINDS, default=argparse.SUPPRESS, help=tr("new trays, not boards"))
    add("--difficulty", choices=DIFFICULTIES, help=tr("default: random, or easy with --kind"))
    add("--seed", metavar="N", type=int, default=argparse.SUPPRESS, help=tr("repeat a shuffle"))
    add("--count", metavar="N", type=_count, default=1, help=tr("how many, one on each line"))
    add("--daily", metavar="DATE", dest="day", type=_date, help=tr("2027-01-31, or today"))

    declare_game(parser, add_command)

    tables = add_command("tables", "solver.cli.tables:command", tr("show or change what is cached"))
    change = tables.add_mutually_exclusive_group()
    change.add_argument("--large", action="store_true", help=tr("build the faster 7-8 tables"))
    change.add_argument("--remove", action="store_true", help=tr("delete the cache"))
    tables.add_argument("--threads", metavar="N", type=_threads, help=tr("default: every core"))
    for each in (parser, *commands.choices.values()):
        each.add_argument(
            "--language",
            choices=languages(),
            default=argparse.SUPPRESS,
            help=tr("of the window, or of the messages"),
        )
        each.add_argument(
            "--debug", action="store_true", default=argparse.SUPPRESS, help=tr("print the log")
        )
    return parser


def language_for(words: Sequence[str]) -> str:
    """It is wanted before the rest is parsed, for the help and the errors. JSON is in English."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", choices=languages(), default=ENGLISH)
    return ENGLISH if "--json" in words else str(parser.parse_known_args(words)[0].language)


def parse(words: Sequence[str], declare_game: Declare) -> argparse.Namespace:
    vars(argparse)["_"] = tr  # its gettext would look only for the system's catalogues
    # A space in front keeps a board or a tray that begins with a gap from passing for an option.
    spaced = [f" {word}" if _BEGINS_WITH_A_GAP.match(word) else word for word in words]
    parser = _parser(declare_game)
    arguments, unknown = parser.parse_known_args(spaced)
    if unknown:
        if arguments.command:  # its help is the one to see
            parser.prog += f" {arguments.command}"
        parser.error(tr("unrecognized arguments: %s") % " ".join(unknown))
    return arguments


def standard_input() -> bytes:
    return sys.stdin.buffer.read(LONGEST + 1) if sys.stdin else b""


def _exists(argument: str) -> bool:
    return os.path.exists(argument)  # noqa: PTH110 (Path raises for a name that is too long)


def source(argument: str) -> str | bytes | Path:
    """What a board argument stands for: standard input, a file, or itself."""
    if argument == "-":
        return standard_input()
    if _exists(argument):
        return Path(argument)
    # Tiles as letters, and a scramble, look much like a file's name.
    if len(argument) < 300 and _FILE_NAME.fullmatch(argument) and not is_readable(argument):
        raise InvalidBoardError(
            tr("There is no file {argument}, and that is not a board either.", argument=argument)
        )
    return argument


def goal_of(arguments: argparse.Namespace) -> str | bytes | Path | None:
    goal: str | None = arguments.goal
    if goal is None or goal in PRESETS or (goal.replace("-", "").isalpha() and not _exists(goal)):
        return goal
    return source(goal)


def goal_and_size(arguments: argparse.Namespace) -> tuple[Board | str, Size | None]:
    """For where no board is given as text. A goal that is a board gives the size."""
    size = None if arguments.size is None else read_size(arguments.size)
    goal = read_goal(goal_of(arguments), size)
    if isinstance(goal, str):
        return goal, size
    if size not in (None, goal.size):
        raise InvalidBoardError(
            tr("The goal is {size}, but the size given is {other}.", size=goal.size, other=size)
        )
    return goal, goal.size


def goal_to_shuffle(arguments: argparse.Namespace) -> Board:
    goal, size = goal_and_size(arguments)
    return preset(size or Size(4, 4), goal) if isinstance(goal, str) else goal


def request_of(arguments: argparse.Namespace, puzzle: TilePuzzle) -> Request:
    return Request(
        puzzle,
        arguments.method,
        arguments.metric,
        arguments.heuristic,
        arguments.time_limit,
        arguments.threads,
    )


def puzzle_of(arguments: argparse.Namespace, say: Callable[[str], None]) -> TilePuzzle:
    text = " ".join(arguments.text) if getattr(arguments, "text", None) else arguments.board
    if text is None:
        raise UsageError(
            tr("Give a board such as '8 0 3/7 1 6/5 4 2', a file's path, or - for standard input.")
        )
    for_trays = phrase("This is a tray. Solve it with solve --tray.")
    with pointing_to(for_trays, text):
        given = source(text)
    if isinstance(given, Path) and given.is_file() and has_signature(read_file(given)):
        raise UsageError(
            tr("{path} is a picture. To read the board in it, use solve --image.", path=given)
        )
    with pointing_to(for_trays, given):
        return read_puzzle(given, goal_of(arguments), arguments.size, say).checked()
