"""One solve from start to finish: get ready, search within the limits, and write up the result."""

import logging

from solver.board import Size
from solver.engines import DEFAULT_METHOD, METHODS, Engine, Proves, engine_of, engine_with
from solver.errors import LimitError, UnavailableError
from solver.fallback import fallback
from solver.language import in_english, phrase, tr
from solver.notation import BoardLike, SizeLike, read_puzzle
from solver.puzzle.paths import TILES_METRIC, to_directions
from solver.puzzle.puzzle import Puzzle, slides_bound
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import NotReadyError
from solver.runtime.threads import Stop, usable_cores
from solver.solution import Solution, StepFields

_NOT_SET_UP = phrase(
    "The time limit came while the solver was being set up. "
    "One bfs solve without a limit finishes the set-up."
)
_TILES_SHARE = 0.4  # of the time, for the solution that a search for few slides improves on
_STAND_IN_SECONDS = 0.3
_sizes_asked: set[Size] = set()  # a program that asks about a size twice may ask many times
_log = logging.getLogger(__name__)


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
    stop, progress, threads = stop or Stop(), progress or Progress(), threads or usable_cores()
    engine, settles = engine_of(puzzle, method, metric), METHODS[method].settles
    if heuristic is not None:
        engine = engine_with(method, heuristic)
    if many and engine.for_many:
        engine = engine.for_many
    if puzzle.checked().is_solved(puzzle.start):
        steps: list[StepFields] | None = [] if METHODS[method].teaches else None
        return to_solution(
            puzzle, method, Result((puzzle.start.blank,), steps=steps, metric=metric), progress
        )
    limit, result, note = time_limit or engine.seconds, Result(None, metric=metric), None
    try:
        prepare(puzzle, engine, stop, threads, patience=time_limit)
    except NotReadyError:
        note = tr(_NOT_SET_UP)
        if metric != TILES_METRIC:  # the ordinary solution is far better than the fallback
            first = run(puzzle, stop=stop, time_limit=_STAND_IN_SECONDS, threads=threads)
            result = Result(tuple(first.blank_path), slides_bound(puzzle), metric=metric)
            return to_solution(puzzle, method, result, progress, note)
    except UnavailableError as error:
        _log.info("Solving without compiled code", exc_info=True)
        note = tr("A shortest solution needs compiled code, but {error}.", error=error)
    search = None if note else engine.load()
    held = ""  # the memory at which it stopped, if it did
    with progress.timed():
        seconds = limit
        if engine.improves and limit:
            first = run(puzzle, stop=stop, time_limit=_TILES_SHARE * limit, threads=threads)
            progress.so_far = Result(tuple(first.blank_path), metric=metric)
            seconds = (1 - _TILES_SHARE) * limit
        try:
            with stop.after(seconds):
                result = search(puzzle, stop, progress, threads) if search else result
        except LimitError as error:
            held = str(error)
        stop.check()
        if search is None:
            result = fallback(puzzle, progress).counted_in(metric)
        elif result.path is None and settles and falls_back:
            uncounted = Progress()  # the counts are the method's own
            result = result.joined(fallback(puzzle, uncounted).counted_in(metric))
    if result.path is None:
        fields = {"method": method, "depth": progress.depth, "boards": progress.expanded}
        message = tr(
            "{method} stopped at its time limit of {limit} s, at depth {depth}, after examining "
            "{boards:,} boards. Use the bfs method, which prunes.",
            limit=limit,
            **fields,
        )
        if held:
            message = tr(
                "{method} stopped at its memory limit of {limit}, at depth {depth}, after "
                "examining {boards:,} boards. Use the bfs method, which prunes.",
                limit=held,
                **fields,
            )
        raise LimitError(message, method, progress.expanded)
    return to_solution(puzzle, method, result, progress, note)


def prepare(
    puzzle: Puzzle,
    engine: Engine,
    stop: Stop,
    threads: int | None = None,
    patience: float | None = None,
) -> None:
    """Wait for the compiled code and the tables that an engine needs."""
    if engine.needs:
        engine.needs(puzzle).get(stop, threads, patience)


def to_solution(
    puzzle: Puzzle, method: str, result: Result, progress: Progress, note: str | None = None
) -> Solution:
    path, claims = result.path, engine_of(puzzle, method).proves is not Proves.NEVER
    assert path is not None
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
        note=None if shortest else note or result.note,
        steps=result.steps,
        by_depth=by_depth,
        metric=result.metric,
        length=result.length,
    )
