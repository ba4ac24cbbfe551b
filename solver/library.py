"""The functions that the package offers to other programs."""

from solver.board import Size
from solver.engines import Request
from solver.language import in_english
from solver.methods.own_heuristic import Heuristic
from solver.notation import BoardLike, SizeLike, read_puzzle
from solver.runner import run
from solver.solution import Answer, Solution
from solver.tiles.puzzle import as_tiles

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
    if time_limit is not None and not time_limit > 0:
        raise ValueError(f"The time limit must be above 0 seconds, not {time_limit}.")
    if threads is not None and threads < 1:
        raise ValueError(f"The number of threads must be at least 1, not {threads}.")
    time_limit = None if time_limit is None else float(time_limit)  # a timer refuses numpy's
    with in_english():
        puzzle = read_puzzle(start, goal, size)
        many = puzzle.size in _sizes_asked
        _sizes_asked.add(puzzle.size)
        request = Request(puzzle, method, metric, heuristic, time_limit, threads, many)
        return solution_of(run(request))


def is_solvable(board: BoardLike, goal: BoardLike | None = None) -> bool:
    """Whether any moves lead to the goal. Both are given as for `solve`. It needs no search."""
    with in_english():
        return read_puzzle(board, goal).solvable()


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
