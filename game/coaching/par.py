"""Finds how short a shuffle's solution could be, which its stars are measured against."""

from contextlib import suppress
from functools import partial

from game.background import BackgroundTasks, LatestTask
from game.rules.game import Game
from game.rules.scoring import moves_for_stars
from solver.analysis.routes import Route, find_route, find_slides
from solver.engines import Request
from solver.errors import UnavailableError
from solver.puzzle import AnyPuzzle
from solver.runner import prepare
from solver.runtime.threads import Stop
from solver.tiles.paths import SLIDES_METRIC

_SECONDS_FOR_SLIDES = 3.0


def _best_route(puzzle: AnyPuzzle, metric: str, stop: Stop) -> Route:
    if metric != SLIDES_METRIC:
        return find_route(puzzle, stop)
    with suppress(UnavailableError):
        prepare(Request(puzzle, metric=SLIDES_METRIC), stop)
    return find_slides(puzzle, stop, _SECONDS_FOR_SLIDES)


class Par:
    def __init__(self, game: Game, tasks: BackgroundTasks, metric: str) -> None:
        self.route: Route | None = None  # from the start, once it is found
        self._game = game
        self._metric = metric
        self._task = LatestTask(tasks)
        self._has_failed = False

    @property
    def is_looking(self) -> bool:
        return self._task.busy

    @property
    def moves_for_stars(self) -> dict[int, int]:
        """The most moves that earn two stars, and three. It is empty until they are known."""
        return moves_for_stars(self.route.moves, self._game.puzzle.size.cells) if self.route else {}

    def look(self) -> None:
        if not (self.route or self.is_looking or self._has_failed):
            work = partial(_best_route, self._game.puzzle, self._metric)
            self._task.start(work, self._found, self._give_up)

    def _found(self, route: Route) -> None:
        self.route = route

    def _give_up(self) -> None:
        self._has_failed = True

    def cancel(self) -> None:
        self._task.cancel()
