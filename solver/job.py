"""A solve in a background thread, for a loop that must not wait."""

from solver.engines import Request, set_up_for
from solver.library import run, to_solution
from solver.runner import quick_result
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import Activity
from solver.runtime.threads import Stop, finished_within, in_background
from solver.solution import Solution
from solver.tiles.paths import TILES_METRIC

_HEAD_START = 0.4  # seconds that a search has to itself before the fallback is worked out
_ORDINARY_SECONDS = 2.0


class Job:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.stop = Stop()
        self.progress = Progress()
        self._fallback = Result(None, metric=request.metric)
        self.solution = in_background(self.work)
        if request.puzzle.is_ordinary:
            in_background(self._stand_by)

    @property
    def set_up(self) -> Activity | None:
        return set_up_for(self.request)

    def best_so_far(self) -> Solution | None:
        best = self._fallback.joined(self.progress.so_far.counted_in(self.request.metric))
        return to_solution(self.request, best, self.progress) if best.path else None

    def work(self) -> Solution:
        return run(self.request, self.stop, self.progress)

    def _stand_by(self) -> None:
        """See to it that a slow search has something to offer."""
        if finished_within(self.solution, _HEAD_START) or self.progress.so_far.path:
            return
        puzzle = self.request.puzzle
        metric = self.request.metric
        self._fallback = quick_result(puzzle).counted_in(metric)
        if metric != TILES_METRIC:  # the ordinary solution, until there is a better one
            path = run(Request(puzzle, time_limit=_ORDINARY_SECONDS)).blank_path
            self._fallback = self._fallback.joined(Result(tuple(path), metric=metric))
