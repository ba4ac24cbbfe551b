"""One solve from start to finish: get ready, search within the limits, and write up the result."""

from dataclasses import replace

from solver.board import Size
from solver.engines import DEFAULT_METHOD, METHODS, Engine, Proves, engine_of, engine_with
from solver.errors import LimitError
from solver.language import in_english, phrase, tr
from solver.notation import BoardLike, SizeLike, read_puzzle
from solver.puzzle.paths import TILES_METRIC, to_directions
from solver.puzzle.puzzle import Puzzle
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop, usable_cores
from solver.searching import Search
from solver.solution import Solution, StepFields

_OUT_OF_TIME = phrase(
    "{method} stopped at its time limit of {limit} s, at depth {depth}, after examining "
    "{boards:,} boards. Use the bfs method, which prunes."
)
_OUT_OF_MEMORY = phrase(
    "{method} stopped at its memory limit of {limit}, at depth {depth}, after "
    "examining {boards:,} boards. Use the bfs method, which prunes."
)
_sizes_asked: set[Size] = set()  # a program that asks about a size twice may ask many times


def solve(
    start: BoardLike,
    goal: BoardLike | None = None,
    method: str = "bfs",
    *,
    size: SizeLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    heuristic: str | None = None,
    metric: str = "stm",
) -> Solution:
    """Solve a board given as text, a flat sequence, rows, a `Board` or a `pathlib.Path`.

    The goal may also be "blank-last" (the default), "blank-first", "spiral" or "snake". If none
    is given, a goal in the start's text is used. With `size`, the start may be a scramble. Raises
    `InvalidBoardError`, `UnsolvableError`, or `LimitError` if a limit comes before any solution.
    The "astar" method takes a `heuristic`: "misplaced", "manhattan" (the default) or "conflicts".
    With the `metric` "mtm", a straight slide of several tiles counts as one move.
    """
    if time_limit is not None and not time_limit > 0:
        raise ValueError(f"The time limit must be above 0 seconds, not {time_limit}.")
    if threads is not None and threads < 1:
        raise ValueError(f"The number of threads must be at least 1, not {threads}.")
    with in_english():
        puzzle = read_puzzle(start, goal, size)
        many = puzzle.size in _sizes_asked
        _sizes_asked.add(puzzle.size)
        return run(
            puzzle,
            method,
            heuristic=heuristic,
            metric=metric,
            many=many,
            time_limit=time_limit,
            threads=threads,
        )


def run(
    puzzle: Puzzle,
    method: str = DEFAULT_METHOD,
    stop: Stop | None = None,
    progress: Progress | None = None,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    heuristic: str | None = None,
    metric: str = TILES_METRIC,
    many: bool = False,
    falls_back: bool = True,
) -> Solution:
    """Like `solve`, for a caller that watches it or may cancel it, which raises `StoppedError`."""
    progress = progress or Progress()
    engine = engine_of(puzzle, method, metric)
    if heuristic is not None:
        engine = engine_with(method, heuristic)
    if many and engine.for_many:
        engine = engine.for_many
    if puzzle.checked().is_solved(puzzle.start):
        steps: list[StepFields] | None = [] if METHODS[method].teaches else None
        result = Result((puzzle.start.blank,), steps=steps, metric=metric)
        return to_solution(puzzle, method, result, progress)
    search = Search(puzzle, stop or Stop(), progress, threads or usable_cores(), time_limit)
    try:
        result = search.best_from(engine)
    except LimitError as error:
        raise _limit_error(_OUT_OF_MEMORY, error, method, progress) from None
    if result.path is None and result.note:  # the method could not be run
        result = search.fallback()._replace(note=result.note)
    elif result.path is None and METHODS[method].settles and falls_back and puzzle.is_ordinary:
        uncounted = replace(search, progress=Progress(), time_limit=0)
        result = result.joined(uncounted.fallback().counted_in(metric))
    if result.path is None:
        raise _limit_error(_OUT_OF_TIME, time_limit, method, progress)
    return to_solution(puzzle, method, result, progress)


def _limit_error(wording: str, limit: object, method: str, progress: Progress) -> LimitError:
    message = tr(
        wording, method=method, limit=limit, depth=progress.depth, boards=progress.expanded
    )
    return LimitError(message, method, progress.expanded)


def prepare(puzzle: Puzzle, engine: Engine, stop: Stop, threads: int | None = None) -> None:
    """Wait for the compiled code and the tables that an engine needs."""
    if engine.improves:
        engine = engine_of(puzzle)
    if engine.needs:
        engine.needs(puzzle).get(stop, threads)


def to_solution(puzzle: Puzzle, method: str, result: Result, progress: Progress) -> Solution:
    path, claims = result.path, engine_of(puzzle, method).proves is not Proves.NEVER
    if path is None or not puzzle.is_solved_by(path):
        raise RuntimeError(tr("The search gave moves that do not solve the board."))
    by_depth = progress.by_depth
    shortest = result.proved and (claims or len(path) == 1)
    return Solution(
        width=puzzle.start.width,
        height=puzzle.start.height,
        start=list(puzzle.start.tiles),
        goal=list(puzzle.goal.tiles),
        method=method,
        moves=len(path) - 1,
        blank_path=list(path),
        directions=to_directions(path, puzzle.size),
        shortest=shortest,
        lower_bound=result.lower_bound,
        expanded=sum(by_depth),
        seconds=round(float(progress.seconds), 6),
        finished_by=result.finished_by if result.finished_by != method else None,
        note=None if shortest else result.note,
        steps=result.steps,
        by_depth=by_depth,
        metric=result.metric,
        length=result.length,
    )
