"""A solve in a background thread, for a loop that must not wait."""

from solver.engines import stage_of
from solver.puzzle.paths import TILES_METRIC
from solver.puzzle.puzzle import Puzzle
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import Stage
from solver.runtime.threads import Stop, finished_within, in_background
from solver.searching import Search
from solver.solution import Solution
from solver.solving import run, to_solution

_HEAD_START = 0.4  # seconds that a search has to itself before the fallback is worked out
_ORDINARY_SECONDS = 2.0


class Job:
    def __init__(self, puzzle: Puzzle, method: str, metric: str = TILES_METRIC) -> None:
        self.puzzle, self.method, self.metric = puzzle, method, metric
        self.stop, self.progress, self._fallback = Stop(), Progress(), Result(None)
        self.solution = in_background(self.work)
        if puzzle.is_ordinary:
            in_background(self._stand_by)

    @property
    def stage(self) -> Stage | None:
        return stage_of(self.puzzle, self.method, self.metric)

    def best_so_far(self) -> Solution | None:
        best = self._fallback.joined(self.progress.so_far)
        return to_solution(self.puzzle, self.method, best, self.progress) if best.path else None

    def work(self) -> Solution:
        return run(self.puzzle, self.method, self.stop, self.progress, metric=self.metric)

    def _stand_by(self) -> None:
        """See to it that a slow search has something to offer."""
        if not finished_within(self.solution, _HEAD_START) and self.progress.so_far.path is None:
            self._fallback = Search(self.puzzle, time_limit=0).fallback().counted_in(self.metric)
            if self.metric != TILES_METRIC:  # the ordinary solution, until there is a better one
                path = run(self.puzzle, time_limit=_ORDINARY_SECONDS).blank_path
                self._fallback = self._fallback.joined(Result(tuple(path), metric=self.metric))
