"""One solve from start to finish: get ready, search within the limits, and write up the result."""

from contextlib import suppress

from solver.engines import METHODS, Method, method_named
from solver.errors import LimitError, StoppedError, UnavailableError
from solver.methods import guided, rows
from solver.notation import BoardLike, SizeLike, read_puzzle
from solver.patterns.turning import turn_for
from solver.puzzle import Puzzle
from solver.puzzle.bounds import lower_bound
from solver.puzzle.paths import to_directions
from solver.runtime import resources as supplies
from solver.runtime.progress import Monitor
from solver.searches import FIFTEEN, RANKED_CELLS, always_shortest
from solver.solution import Solution
from solver.wording import count

BEAM_SECONDS = 2.0  # the default limit of `bfs` on sizes that it cannot always prove
_STAND_IN_SECONDS = 0.3


def solve(
    start: BoardLike,
    goal: BoardLike | None = None,
    method: str = "bfs",
    *,
    size: SizeLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Solution:
    """Solve a board given as text, a flat sequence, rows, a `Board` or a `pathlib.Path`.

    The goal may also be "blank-last" (the default), "blank-first" or "spiral". Raises
    `InvalidBoardError`, `UnsolvableError`, or `LimitError` if a limit comes before any solution.
    """
    if time_limit is not None and not time_limit > 0:
        raise ValueError(f"The time limit must be above 0 seconds, not {time_limit}.")
    if threads is not None and threads < 1:
        raise ValueError(f"The number of threads must be at least 1, not {threads}.")
    return run(read_puzzle(start, goal, size), method_named(method), Monitor(time_limit, threads))


def prepare(
    puzzle: Puzzle, method: Method, monitor: Monitor, patience: float | None = None
) -> None:
    """Wait for the compiled code and tables that a search will need."""
    if not method.compiled_for(puzzle):
        if puzzle.size.cells <= RANKED_CELLS:
            import numpy  # noqa: F401 (loading it is no part of the search's time)
    elif puzzle.size == FIFTEEN:
        supplies.KITS[turn_for(puzzle.goal).home].get(monitor, patience)
    else:
        supplies.ANY_SIZE.get(monitor, patience)


def run(puzzle: Puzzle, method: Method, monitor: Monitor, stand_in: bool = True) -> Solution:
    """Like `solve`, and raises `StoppedError` if the monitor is cancelled."""
    puzzle.checked()
    if puzzle.start == puzzle.goal:
        monitor.conclude((puzzle.start.blank,))
        return write_up(puzzle, method, monitor)
    searcher = _ready_method(puzzle, method, monitor)
    limit, reached = monitor.time_limit, None
    if limit is None and method.name == "bfs" and not always_shortest(puzzle.size):
        limit = BEAM_SECONDS
    with monitor.timed(limit):
        try:
            monitor.check()
            searcher.search(puzzle, monitor)
        except StoppedError:
            pass
        except LimitError as error:
            reached = str(error)
        if monitor.cancelled:
            raise StoppedError
        if searcher is not method and monitor.best:
            monitor.finished_by = monitor.finished_by or searcher.name
        if monitor.best is None and method.settles and stand_in:
            offer_stand_in(puzzle, monitor)
    if not (monitor.proved or (method.settles and monitor.best)):
        raise _limit_error(method, monitor, reached or f"its time limit of {limit} s")
    return write_up(puzzle, method, monitor)


def _ready_method(puzzle: Puzzle, method: Method, monitor: Monitor) -> Method:
    """The method asked for, once it is ready, or the best that can run in its place."""
    try:
        prepare(puzzle, method, monitor, patience=monitor.time_limit)
    except StoppedError:
        monitor.note = (
            "The time limit came while the solver was being set up. "
            "One bfs solve without a limit finishes the set-up."
        )
        monitor.stop()
    except UnavailableError as error:
        if puzzle.size.cells <= RANKED_CELLS:
            return METHODS["plain"]
        monitor.note = f"A shortest solution needs compiled code, but {error}."
        if puzzle.size.cells <= FIFTEEN.cells:
            return METHODS["guided"]
        return Method("rows", offer_stand_in, "")
    return method


def offer_stand_in(puzzle: Puzzle, monitor: Monitor) -> None:
    """Give the monitor some solution, quickly and without compiled code."""
    monitor.prove(lower_bound(puzzle))
    quick = Monitor()
    if puzzle.size.cells <= FIFTEEN.cells:
        with quick.timed(_STAND_IN_SECONDS), suppress(StoppedError):
            guided.search(puzzle, quick)
    if quick.best:
        monitor.offer(quick.best, quick.finished_by or "guided")
    else:
        monitor.offer(rows.construct(puzzle), "rows")


def _limit_error(method: Method, monitor: Monitor, reached: str) -> LimitError:
    progress = monitor.progress()
    return LimitError(
        f"{method.name} stopped at {reached}, at depth {progress.depth}, after "
        f"examining {count(progress.expanded, 'board')}. Use the bfs method, which prunes.",
        method.name,
        progress.expanded,
    )


def write_up(puzzle: Puzzle, method: Method, monitor: Monitor) -> Solution:
    """The monitor's best path, as a solution."""
    path = monitor.best
    assert path is not None
    shortest = len(path) - 1 <= monitor.lower_bound and (method.name != "guided" or len(path) == 1)
    return Solution(
        width=puzzle.start.width,
        height=puzzle.start.height,
        start=list(puzzle.start.tiles),
        goal=list(puzzle.goal.tiles),
        method=method.name,
        moves=len(path) - 1,
        blank_path=list(path),
        directions=to_directions(path, puzzle.size),
        shortest=shortest,
        lower_bound=monitor.lower_bound,
        expanded=monitor.expanded,
        seconds=round(monitor.seconds, 6),
        finished_by=monitor.finished_by if monitor.finished_by != method.name else None,
        note=None if shortest else monitor.note,
    )
