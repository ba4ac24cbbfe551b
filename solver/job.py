"""A solve in a background thread, for a loop that must not wait."""

from solver.engines import Method
from solver.puzzle import Puzzle
from solver.runtime.progress import Monitor
from solver.runtime.threads import finished_within, in_background
from solver.solution import Solution
from solver.solving import offer_stand_in, run, write_up

_HEAD_START = 0.1  # seconds that a search has to itself before a stand-in is sought


class Job:
    def __init__(self, puzzle: Puzzle, method: Method) -> None:
        self.puzzle, self.method, self.monitor = puzzle, method, Monitor()
        self._result = in_background(lambda: run(puzzle, method, self.monitor))
        in_background(self._stand_by)

    def _stand_by(self) -> None:
        if not finished_within(self._result, _HEAD_START) and self.monitor.best is None:
            offer_stand_in(self.puzzle, self.monitor)

    @property
    def done(self) -> bool:
        return self._result.done()

    def result(self) -> Solution:
        """The solution of a job that is done, or its error raised."""
        return self._result.result()

    def best_so_far(self) -> Solution | None:
        return write_up(self.puzzle, self.method, self.monitor) if self.monitor.best else None

    def cancel(self) -> None:
        self.monitor.cancel()
