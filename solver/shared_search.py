"""Lets the window's searches of a tray share their work and their memory.

Its par, a hint, Space and the editor's verdict may all be asked for at once. One that asks about
a position which is being searched waits for that search, and one whose position lies on a known
solution takes the rest of it.
"""

import threading
from collections import deque
from concurrent.futures import Future
from typing import NamedTuple

from solver.engines import Request, engine_for
from solver.errors import StoppedError
from solver.puzzle import AnyPuzzle
from solver.runner import checked_answer, run
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop, finished_within
from solver.solution import Answer

_LOOK_EVERY = 0.02  # seconds


class _Search(NamedTuple):
    """One that is running or has ended. Its `progress` has the best that it found."""

    puzzle: AnyPuzzle
    progress: Progress
    answer: Future[Answer]

    @property
    def had_its_time(self) -> bool:
        """Whether it has ended, and another search would do no better."""
        return self.answer.done() and not (self.answer.exception() or self.progress.patience)

    def result_from(self, puzzle: AnyPuzzle) -> Result | None:
        """The rest of its solution, if that passes through the puzzle's start."""
        best = self.progress.so_far
        if self.puzzle == puzzle:
            return best
        if not best.path or puzzle.first_step() not in best.path:
            return None
        made = best.path.index(puzzle.first_step())
        there = self.puzzle.after(self.puzzle.start, best.path[1 : made + 1])
        is_the_same = self.puzzle.starting_at(there) == puzzle
        return Result(best.path[made:], best.lower_bound - made) if is_the_same else None


_ledger: dict[object, int] = {}
_searches = deque[_Search](maxlen=16)  # the latest last
_lock = threading.Lock()


def run_shared(request: Request, stop: Stop, progress: Progress) -> Answer:
    """Like `run`, and the same for any puzzle whose engine shares nothing."""
    if not engine_for(request).is_shared:
        return run(request, stop, progress)
    progress.ledger = _ledger
    own = _Search(request.puzzle, progress, Future())
    while not _is_known(request.puzzle, progress):
        with _lock:
            running = [s for s in _searches if s.puzzle == own.puzzle and not s.answer.done()]
            if not running:
                _searches.append(own)
        if not running:
            return _search(own, request, stop)
        with progress.timed():
            has_ended = finished_within(running[0].answer, _LOOK_EVERY)
        stop.check()
        error = has_ended and running[0].answer.exception()
        if error and not isinstance(error, StoppedError):
            raise error
    return checked_answer(request, progress.so_far, progress)


def _is_known(puzzle: AnyPuzzle, progress: Progress) -> bool:
    """Offer what other searches have found. Returns whether that will do."""
    is_final = False
    for search in list(_searches):
        had_its_time = search.had_its_time  # asked first, so that its result is its last
        if result := search.result_from(puzzle):
            progress.offer(result)
            is_final |= had_its_time and bool(result.path)
    return is_final or progress.so_far.proved or progress.has_enough


def _search(own: _Search, request: Request, stop: Stop) -> Answer:
    try:
        answer = run(request, stop, own.progress)
    except Exception as error:
        own.answer.set_exception(error.with_traceback(None))
        raise
    own.progress.offer(Result(answer.path, answer.lower_bound))
    own.answer.set_result(answer)
    return answer
