"""A search in a background thread, for a loop that must not wait."""

from solver.engines import Request, set_up_for
from solver.runner import checked_answer, quick_result, run
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import Activity
from solver.runtime.threads import Stop, finished_within, in_background
from solver.shared_search import run_shared
from solver.solution import Answer
from solver.tiles.paths import TILES_METRIC
from solver.tiles.puzzle import TilePuzzle, as_ordinary

_HEAD_START = 0.4  # seconds that a search has to itself before the fallback is worked out
_ORDINARY_SECONDS = 2.0


class Job:
    """One search, which starts at once. The loop looks at its future `answer` in each frame."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.stop = Stop()
        self.progress = Progress()
        self._fallback = Result(None, metric=request.metric)
        self.answer = in_background(self._search)
        if ordinary := as_ordinary(request.puzzle):
            in_background(lambda: self._find_fallback(ordinary))

    def _search(self) -> Answer:
        return run_shared(self.request, self.stop, self.progress)

    @property
    def set_up(self) -> Activity | None:
        """The compiling or the building of tables that the search is waiting for, if any."""
        return set_up_for(self.request)

    def best_so_far(self) -> Answer | None:
        best = self._fallback.joined(self.progress.so_far.counted_in(self.request.metric))
        return checked_answer(self.request, best, self.progress) if best.path else None

    def _find_fallback(self, puzzle: TilePuzzle) -> None:
        """Find some solution to offer, if the search is slow to have one."""
        if finished_within(self.answer, _HEAD_START) or self.progress.so_far.path:
            return
        metric = self.request.metric
        self._fallback = quick_result(puzzle).counted_in(metric)
        if metric != TILES_METRIC:  # the ordinary solution, until there is a better one
            path = run(Request(puzzle, time_limit=_ORDINARY_SECONDS)).path
            self._fallback = self._fallback.joined(Result(path, metric=metric))
