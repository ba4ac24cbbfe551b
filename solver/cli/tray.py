"""`solve --tray`."""

import json
import os
from argparse import Namespace
from pathlib import Path

from solver import wording
from solver.cli.arguments import UsageError, standard_input
from solver.cli.output import run_with_progress, say, searching
from solver.engines import Request
from solver.errors import InvalidBoardError
from solver.language import plural, tr
from solver.notation.text import decode, read_file
from solver.runner import run
from solver.runtime.progress import Progress
from solver.trays.moves import moves_along
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import read_tray
from solver.trays.text import fields_of, one_line

_NOT_FOR_TRAYS = ("text", "size", "batch", "image", "heuristic", "watch")


def solve_tray(arguments: Namespace) -> int:
    is_plain = arguments.method in ("bfs", "plain") and arguments.metric == "stm"
    if not is_plain or any(getattr(arguments, name) for name in _NOT_FOR_TRAYS):
        raise UsageError(
            tr("A tray is solved by BFS, and takes only --goal, --rails, --time-limit and --json.")
        )
    goal = None if arguments.goal is None else _text_of(arguments.goal)
    tray = read_tray(_text_of(arguments.tray), goal, arguments.rails, say)
    request = Request(TrayPuzzle(tray), time_limit=arguments.time_limit)
    progress = Progress()
    answer = run_with_progress(lambda: run(request, progress=progress), lambda: searching(progress))
    moves = moves_along(tray, answer.path[1:])
    if arguments.json:
        fields = {
            **fields_of(tray),
            "moves": len(moves),
            "shortest": answer.shortest,
            "expanded": answer.expanded,
            "seconds": answer.seconds,
            "path": [[move.piece.name, move.directions] for move in moves],
        }
        print(json.dumps(fields))
        return 0
    work = plural(
        "BFS examined {n} position in {time}",
        "BFS examined {n} positions in {time}",
        answer.expanded,
        time=wording.duration(answer.seconds),
    )
    print(wording.verdict(answer), "·", work)
    print(one_line(tray))
    if moves:
        print(tr("Directions:"), *moves)
    return 0


def _text_of(argument: str) -> str:
    """Standard input, a file, or itself."""
    if argument == "-":
        return decode(standard_input())
    if os.path.isfile(argument):  # noqa: PTH113 (Path raises for a name that is too long)
        return decode(read_file(argument))
    if Path(argument).suffix in (".txt", ".json"):
        raise InvalidBoardError(tr("There is no file {argument}.", argument=argument))
    return argument
