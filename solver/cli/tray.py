"""`solve --tray`, and the trays of a batch."""

import os
from argparse import Namespace
from pathlib import Path

from solver import wording
from solver.cli.arguments import UsageError, standard_input
from solver.cli.output import as_json, run_with_progress, say, searching
from solver.engines import Request, set_up_for
from solver.errors import InvalidBoardError
from solver.language import plural, tr
from solver.library import tray_solution_of
from solver.notation.text import decode, read_file
from solver.runner import run
from solver.runtime.progress import Progress
from solver.solution import TraySolution
from solver.trays.conventions import Remark
from solver.trays.puzzle import TrayPuzzle
from solver.trays.reading import read_tray
from solver.trays.rules import ONE_CELL


def command(arguments: Namespace) -> int:
    if any(getattr(arguments, name) for name in ("text", "batch", "image")):
        raise UsageError(tr("--tray goes with none of a board, --batch and --image."))
    request = tray_request(arguments, _text_of(arguments.tray), say)
    progress = Progress()
    answer = run_with_progress(
        lambda: run(request, progress=progress), lambda: set_up_for(request) or searching(progress)
    )
    solution = tray_solution_of(answer)
    if arguments.json:
        print(as_json(solution))
        return 0
    print(summary(solution))
    if solution.note:
        print(solution.note)
    print(answer.puzzle.written())
    if solution.moves:
        print(tr("Directions:"), directions(solution))
    return 0


def tray_request(arguments: Namespace, text: str, remark: Remark) -> Request:
    is_for_boards = arguments.size or arguments.heuristic or arguments.watch
    if is_for_boards or arguments.method not in ("bfs", "plain"):
        raise UsageError(
            tr("A tray is solved by BFS, and takes no --size, --method, --heuristic or --watch.")
        )
    goal = None if arguments.goal is None else _text_of(arguments.goal)
    puzzle = TrayPuzzle(read_tray(text, goal, arguments.rails, remark), arguments.metric)
    return Request(puzzle, time_limit=arguments.time_limit, threads=arguments.threads)


def summary(solution: TraySolution) -> str:
    if solution.metric == ONE_CELL:
        length = plural("{n} step", "{n} steps", solution.length)
    else:
        length = wording.length(solution.length, solution.metric)
    verdict = tr("Shortest: {length}", length=length)
    if not solution.shortest:
        bound = solution.lower_bound
        verdict = tr("Not proved shortest: {length}, at least {bound}", length=length, bound=bound)
    work = plural(
        "BFS examined {n} position in {time}",
        "BFS examined {n} positions in {time}",
        solution.expanded,
        time=wording.duration(solution.seconds),
    )
    return f"{verdict} · {work}"


def directions(solution: TraySolution) -> str:
    return " ".join(map(":".join, solution.path))


def _text_of(argument: str) -> str:
    """The text that an argument stands for: standard input, a file, or itself."""
    if argument == "-":
        return decode(standard_input())
    if os.path.isfile(argument):  # noqa: PTH113 (Path raises for a name that is too long)
        return decode(read_file(argument))
    if Path(argument).suffix in (".txt", ".json"):
        raise InvalidBoardError(tr("There is no file {argument}.", argument=argument))
    return argument
