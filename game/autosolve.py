"""From Space to the goal: a search in the background, then its path played on the game's board."""

from collections.abc import Callable, Sequence

from game.notices import Notices
from game.playback import Playback
from game.rules.game import Game, Mark
from solver import wording
from solver.engines import Method
from solver.errors import LimitError
from solver.job import Job
from solver.methods.routes import Route
from solver.solution import Solution

_OFFER_AFTER = 0.5  # seconds


class AutoSolve:
    """Whoever else changes the board calls `stop` first, so a stale path is never played."""

    def __init__(
        self, game: Game, now: Callable[[], float], notices: Notices, moved: Callable[[], None]
    ) -> None:
        self.job: Job | None = None
        self.playback: Playback | None = None
        self.caption = ""
        self._game, self._now, self._notices, self._moved = game, now, notices, moved
        self._asked = 0.0
        self._solution: Solution | None = None
        self._mark = Mark.SOLVER

    @property
    def offer(self) -> Solution | None:
        """The best so far of a search that is taking a while."""
        slow = self.job and self._now() - self._asked >= _OFFER_AFTER
        return self.job.best_so_far() if self.job and slow else None

    @property
    def route(self) -> Route | None:
        """What is left of the solution being played."""
        if not (self.playback and self._solution):
            return None
        return Route(tuple(self.playback.path[self.playback.step :]), self._solution.shortest)

    def start(self, method: Method) -> None:
        self.stop()
        self._notices.clear_passing()
        self._game.mark(Mark.SOLVER)
        self.job, self._asked = Job(self._game.remaining, method), self._now()

    def accept_offer(self) -> None:
        if offer := self.offer:
            self.play_solution(offer)

    def play_solution(self, solution: Solution) -> None:
        self.play(solution.blank_path, wording.summary(solution), Mark.SOLVER)
        self._solution = solution
        if solution.note:
            self._notices.post(solution.note)

    def play(self, path: Sequence[int], caption: str, mark: Mark) -> None:
        self.stop()

        def go(old: int, new: int) -> None:
            if self.playback is playback:  # a drag of the scrub bar can outlast its playback
                self._go(old, new)

        playback = self.playback = Playback(self._game.board, path, go, self._now())
        self.caption, self._mark = caption, mark

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = self.playback = self._solution = None

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        if self.job and self.job.done:
            job, self.job = self.job, None
            try:
                self.play_solution(job.result())
            except LimitError as error:
                self._notices.post(str(error))
            except Exception as error:  # such as running out of memory: the game must outlive it
                self._notices.post(f"The search failed with {type(error).__name__}: {error}")
            return True
        return bool(self.job or (self.playback and self.playback.update(self._now())))

    def _go(self, old: int, new: int) -> None:
        assert self.playback
        if new > old:
            self._game.slide(self.playback.path[old + 1 : new + 1], self._now())
        else:
            self._game.undo(self._now(), old - new)
        self._game.marks.add(self._mark)
        self._moved()
