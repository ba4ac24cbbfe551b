"""The functions that the package offers to other programs."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

from solver.board import Size
from solver.engines import Request
from solver.errors import InvalidBoardError
from solver.language import in_english, phrase, prose, tr
from solver.methods.own_heuristic import Heuristic
from solver.notation import BoardLike, SizeLike, read_puzzle
from solver.notation.sources import text_of
from solver.runner import run
from solver.solution import Answer, Solution, TraySolution
from solver.tiles.puzzle import as_tiles
from solver.trays import rules as tray_rules
from solver.trays.moves import joined, moves_along
from solver.trays.puzzle import TrayPuzzle
from solver.trays.text import faces_of, goal_of, rows_of

_sizes_asked: set[Size] = set()  # a program that asks about a size twice may ask many times


def solve(
    start: BoardLike,
    goal: BoardLike | None = None,
    method: str = "bfs",
    *,
    size: SizeLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    heuristic: str | Heuristic | None = None,
    metric: str = "stm",
) -> Solution:
    """Solve a board given as text, a flat sequence, rows, a `Board` or a `pathlib.Path`.

    The goal may also be "blank-last" (the default), "blank-first", "spiral" or "snake". If none
    is given, a goal in the start's text is used. With `size`, the start may be a scramble. Raises
    `InvalidBoardError`, `UnsolvableError`, or `LimitError` if a limit comes before any solution.
    The "astar" method takes a `heuristic`: "misplaced", "manhattan" (the default) or "conflicts".
    It may also be a function of the tiles and the goal's tiles, as flat tuples, that estimates
    the moves left. Such a solution is never called shortest.
    With the `metric` "mtm", a straight slide of several tiles counts as one move.
    """
    time_limit = _checked_limits(time_limit, threads)
    with in_english():
        with pointing_to(phrase("This is a tray. Solve it with solver.solve_tray."), start):
            puzzle = read_puzzle(start, goal, size)
        many = puzzle.size in _sizes_asked
        _sizes_asked.add(puzzle.size)
        request = Request(puzzle, method, metric, heuristic, time_limit, threads, many)
        return solution_of(run(request))


def solve_tray(
    tray: str | PathLike[str],
    goal: str | PathLike[str] | None = None,
    *,
    rails: bool = False,
    metric: str = "stm",
    time_limit: float | None = None,
    threads: int | None = None,
) -> TraySolution:
    """Solve a tray such as "ABBC/ABBC/DEEF/DGHF/I..J", given as text, rows or a `pathlib.Path`.

    The goal has the same rows, with only the pieces that must get home. If none is given, one in
    the tray's text is used, or else Klotski's or a traffic jam's. The `metric` "stm" counts one
    piece going any distance as a move, "mtm" each straight slide, and "step" each cell. The time
    limit is 10 seconds if none is given, and the best solution by then is returned. Raises the
    same errors as `solve`.
    """
    from solver.trays.reading import read_tray  # a board does not pay for loading this

    time_limit = _checked_limits(time_limit, threads)
    with in_english():
        if metric not in tray_rules.METRICS:
            choices = ", ".join(tray_rules.METRICS)
            raise ValueError(f"There is no metric {metric!r}. Choose from {choices}.")
        remarks: list[str] = []
        read = read_tray(
            text_of(tray), goal if goal is None else text_of(goal), rails, remarks.append
        )
        answer = run(Request(TrayPuzzle(read, metric), time_limit=time_limit, threads=threads))
        return tray_solution_of(answer._replace(note=prose(*remarks, answer.note) or None))


def _checked_limits(time_limit: float | None, threads: int | None) -> float | None:
    """The time limit as a float, since a timer refuses numpy's."""
    if time_limit is not None and not time_limit > 0:
        raise ValueError(f"The time limit must be above 0 seconds, not {time_limit}.")
    if threads is not None and threads < 1:
        raise ValueError(f"The number of threads must be at least 1, not {threads}.")
    return None if time_limit is None else float(time_limit)


@contextmanager
def pointing_to(words: str, source: object) -> Iterator[None]:
    """If the block fails to read that source as a board, and it is a tray, say those words."""
    try:
        yield
    except InvalidBoardError:
        from solver.trays.reading import is_a_tray  # a board does not pay for loading this

        if isinstance(source, str | bytes | PathLike) and is_a_tray(text_of(source)):
            raise InvalidBoardError(tr(words)) from None
        raise


def is_solvable(board: BoardLike, goal: BoardLike | None = None) -> bool:
    """Whether any moves lead to the goal. Both are given as for `solve`. It needs no search."""
    with in_english():
        return read_puzzle(board, goal).solvable()


def tray_solution_of(answer: Answer) -> TraySolution:
    """A tray's answer with the fields that the library and the JSON promise."""
    puzzle = answer.puzzle
    assert isinstance(puzzle, TrayPuzzle)
    path = [list(move) for move in joined(moves_along(puzzle.start, answer.path[1:]))]
    return TraySolution(
        tray=rows_of(puzzle.start),
        goal=goal_of(puzzle.start),
        rails=puzzle.start.rails,
        faces=faces_of(puzzle.start) or None,
        moves=len(path),
        shortest=answer.shortest,
        expanded=answer.expanded,
        seconds=answer.seconds,
        path=path,
        metric=puzzle.metric,
        length=answer.length,
        lower_bound=answer.lower_bound,
        note=answer.note,
    )


def solution_of(answer: Answer) -> Solution:
    """A board's answer with the fields that the library and the JSON promise."""
    puzzle = as_tiles(answer.puzzle)
    assert puzzle
    return Solution(
        width=puzzle.size.width,
        height=puzzle.size.height,
        start=list(puzzle.start.tiles),
        goal=list(puzzle.goal.tiles),
        method=answer.method,
        moves=answer.moves,
        blank_path=list(answer.path),
        directions=answer.directions,
        shortest=answer.shortest,
        lower_bound=answer.lower_bound,
        expanded=answer.expanded,
        seconds=answer.seconds,
        finished_by=answer.finished_by,
        note=answer.note,
        steps=answer.steps,
        by_depth=answer.by_depth,
        metric=answer.metric,
        length=answer.length,
    )
