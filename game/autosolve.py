"""What Space starts: a job in the background, whose solution goes back to the session."""

from collections.abc import Callable
from functools import partial

from game.background import BackgroundTasks, LatestTask
from solver.engines import Request
from solver.job import Job
from solver.solution import Solution
from solver.tiles.puzzle import TilePuzzle

_OFFER_AFTER = 0.5  # seconds


class AutoSolve:
    def __init__(
        self,
        tasks: BackgroundTasks,
        now: Callable[[], float],
        play: Callable[[TilePuzzle, Solution], None],
    ) -> None:
        self._task = LatestTask(tasks)
        self._now = now
        self._play = play
        self._job: Job | None = None
        self._asked = 0.0

    @property
    def job(self) -> Job | None:
        return self._job if self._task.busy else None

    @property
    def waited(self) -> float:
        return self._now() - self._asked

    @property
    def offer(self) -> Solution | None:
        """The best so far of a search that is taking a while."""
        slow = self.waited >= _OFFER_AFTER
        return self.job.best_so_far() if self.job and slow else None

    def start(self, request: Request) -> None:
        self._job = Job(request)
        self._task.expect(self._job.solution, self._job.stop, partial(self._play, request.puzzle))
        self._asked = self._now()

    def take_offer(self) -> None:
        if (job := self.job) and (offer := self.offer):
            self._play(job.request.puzzle, offer)

    def cancel(self) -> None:
        self._task.cancel()
