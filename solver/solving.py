"""One solve from start to finish: get ready, search within the limits, and write up the result."""

import logging

from solver.engines import (
    DEFAULT_METHOD,
    METHODS,
    ROWS,
    Engine,
    Proves,
    engine_for,
    engine_with,
    stand_in_for,
)
from solver.errors import LimitError, UnavailableError
from solver.notation import BoardLike, SizeLike, read_puzzle
from solver.puzzle import Puzzle
from solver.puzzle.paths import to_directions, without_backtracks
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import NotReadyError
from solver.runtime.threads import Stop, usable_cores
from solver.solution import Solution, StepFields
from solver.wording import count

_EXACT_SECONDS, _GREEDY_SECONDS = 0.3, 0.02  # for a stand-in's search
_NOT_SET_UP = (
    "The time limit came while the solver was being set up. "
    "One bfs solve without a limit finishes the set-up."
)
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
) -> Solution:
    """Solve a board given as text, a flat sequence, rows, a `Board` or a `pathlib.Path`.

    The goal may also be "blank-last" (the default), "blank-first", "spiral" or "snake". If none
    is given, a goal in the start's text is used. With `size`, the start may be a scramble. Raises
    `InvalidBoardError`, `UnsolvableError`, or `LimitError` if a limit comes before any solution.
    The "astar" method takes a `heuristic`: "misplaced", "manhattan" (the default) or "conflicts".
    """
    if time_limit is not None and not time_limit > 0:
        raise ValueError(f"The time limit must be above 0 seconds, not {time_limit}.")
    if threads is not None and threads < 1:
        raise ValueError(f"The number of threads must be at least 1, not {threads}.")
    puzzle = read_puzzle(start, goal, size)
    return run(puzzle, method, time_limit=time_limit, threads=threads, heuristic=heuristic)


def run(
    puzzle: Puzzle,
    method: str = DEFAULT_METHOD,
    stop: Stop | None = None,
    progress: Progress | None = None,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    heuristic: str | None = None,
    stand_in: bool = True,
) -> Solution:
    """Like `solve`, for a caller that watches it or may cancel it, which raises `StoppedError`."""
    stop, progress, threads = stop or Stop(), progress or Progress(), threads or usable_cores()
    engine, settles = engine_for(puzzle.size, method), METHODS[method].settles
    engine = engine if heuristic is None else engine_with(method, heuristic)
    if puzzle.checked().start == puzzle.goal:
        steps: list[StepFields] | None = [] if METHODS[method].teaches else None
        return to_solution(puzzle, method, Result((puzzle.start.blank,), steps=steps), progress)
    limit, result, helper, note = time_limit or engine.seconds, Result(None), None, None
    try:
        prepare(puzzle, engine, stop, threads, patience=time_limit)
    except NotReadyError:
        note = _NOT_SET_UP
    except UnavailableError as error:
        _log.info("Solving without compiled code", exc_info=True)
        helper, engine = stand_in_for(puzzle.size)
        note = f"A shortest solution needs compiled code, but {error}."
    search = None if note is _NOT_SET_UP else engine.load()
    reached = f"its time limit of {limit} s"
    with progress.timed():
        try:
            with stop.after(limit):
                result = search(puzzle, stop, progress, threads) if search else result
        except LimitError as error:
            reached = str(error)
        stop.check()
        if helper and not result.finished_by:
            result = result._replace(finished_by=helper)
        if result.path is None and settles and stand_in:
            result = result.joined(quick_result(puzzle))
    if result.path is None:
        raise LimitError(
            f"{method} stopped at {reached}, at depth {progress.depth}, after examining "
            f"{count(progress.expanded, 'board')}. Use the bfs method, which prunes.",
            method,
            progress.expanded,
        )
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


def quick_result(puzzle: Puzzle) -> Result:
    """Some solution, soon and without compiled code: the shortest of a few quick tries."""
    (name, engine), stop = stand_in_for(puzzle.size), Stop()
    tries = {name: engine, "rows": ROWS, "human": engine_for(puzzle.size, "human")}
    best = Result(None)
    for name, engine in tries.items():
        search = engine.load()
        with stop.after(_EXACT_SECONDS if engine.proves is Proves.ALWAYS else _GREEDY_SECONDS):
            found = search(puzzle, stop, Progress(), 1)
        path = found.path and without_backtracks(found.path)
        best = Result(path, found.lower_bound, found.finished_by or name).joined(best)
        if best.proved:
            break
    return best


def to_solution(
    puzzle: Puzzle, method: str, result: Result, progress: Progress, note: str | None = None
) -> Solution:
    path, claims = result.path, engine_for(puzzle.size, method).proves is not Proves.NEVER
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
    )
