"""One solve from start to finish."""

from collections.abc import Sequence

from solver.board import Board, Size
from solver.engines import METHODS, Proves, Request, engine_for, uncompiled_engine
from solver.language import in_english, tr
from solver.methods.own_heuristic import Heuristic
from solver.notation import BoardLike, SizeLike, read_puzzle
from solver.runner import Search
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.solution import Solution
from solver.tiles.puzzle import TilePuzzle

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
        return run(Request(puzzle, method, metric, heuristic, time_limit, threads, many))


def is_solvable(board: BoardLike, goal: BoardLike | None = None) -> bool:
    """Whether any moves lead to the goal. Both are given as for `solve`. It needs no search."""
    with in_english():
        return read_puzzle(board, goal).solvable()


def run(request: Request, stop: Stop | None = None, progress: Progress | None = None) -> Solution:
    """Like `solve`, for a caller that watches it or may cancel it, which raises `StoppedError`."""
    engine = engine_for(request)
    search = Search(request, stop, progress)
    if search.get_ready(engine):
        search.run(engine)
    return to_solution(request, search.outcome(), search.progress)


def prepare(request: Request, stop: Stop) -> None:
    """Wait for the compiled code and the tables that a request needs."""
    engine = engine_for(request)
    if engine.improves:
        engine = engine_for(Request(request.puzzle))
    if engine.needs:
        engine.needs(request.puzzle).get(stop, request.threads)


def warm_up(goals: Sequence[Board]) -> None:
    """Get the default method ready for those goals. What stands in is quick, so it comes first."""
    puzzles = [TilePuzzle(goal, goal) for goal in goals]
    for puzzle in puzzles:
        if needs := uncompiled_engine(puzzle).needs:
            needs(puzzle).get(Stop())
    for puzzle in puzzles:
        if needs := engine_for(Request(puzzle)).needs:
            needs(puzzle).begin().exception()  # whoever asks later is told of a failure


def to_solution(request: Request, result: Result, progress: Progress) -> Solution:
    """Check a result by replaying it, and write it up. Every solution is given out through here."""
    puzzle = request.puzzle
    path = result.path
    if path is None or not puzzle.is_solved_by(path):
        raise RuntimeError(tr("The search gave moves that do not solve the board."))
    may_claim = len(path) == 1 or engine_for(request).proves is not Proves.NEVER
    shortest = result.proved and may_claim and not callable(request.heuristic)
    by_depth = progress.by_depth
    steps = result.steps
    if len(path) == 1 and METHODS[request.method].teaches:
        steps = []
    return Solution(
        width=puzzle.start.width,
        height=puzzle.start.height,
        start=list(puzzle.start.tiles),
        goal=list(puzzle.goal.tiles),
        method=request.method,
        moves=len(path) - 1,
        blank_path=list(path),
        directions=puzzle.directions(path),
        shortest=shortest,
        lower_bound=result.lower_bound,
        expanded=sum(by_depth),
        seconds=round(float(progress.seconds), 6),
        finished_by=result.finished_by if result.finished_by != request.method else None,
        note=None if shortest else result.note,
        steps=steps,
        by_depth=by_depth,
        metric=result.metric,
        length=result.length,
    )
