"""A solve in a background thread, for a loop that must not wait."""

from solver.engines import stage_of
from solver.puzzle import Puzzle
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import Stage
from solver.runtime.threads import Stop, finished_within, in_background
from solver.solution import Solution
from solver.solving import quick_result, run, to_solution

_HEAD_START = 0.1  # seconds that a search has to itself before a stand-in is sought


class Job:
    def __init__(self, puzzle: Puzzle, method: str) -> None:
        self.puzzle, self.method, self.progress = puzzle, method, Progress()
        self._stop, self._stand_in = Stop(), Result(None)
        self._solution = in_background(lambda: run(puzzle, method, self._stop, self.progress))
        in_background(self._stand_by)

    @property
    def done(self) -> bool:
        return self._solution.done()

    @property
    def stage(self) -> Stage | None:
        return stage_of(self.puzzle, self.method)

    def result(self) -> Solution:
        """The solution of a job that is done, or its error raised."""
        return self._solution.result()

    def best_so_far(self) -> Solution | None:
        best = self._stand_in.joined(self.progress.so_far)
        return to_solution(self.puzzle, self.method, best, self.progress) if best.path else None

    def cancel(self) -> None:
        self._stop.cancel()

    def _stand_by(self) -> None:
        """See to it that a slow search has something to offer."""
        if not finished_within(self._solution, _HEAD_START) and self.progress.so_far.path is None:
            self._stand_in = quick_result(self.puzzle)
