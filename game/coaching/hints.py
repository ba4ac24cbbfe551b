"""Keeps a route from the present board, for hints and the live distance."""

from collections.abc import Callable
from functools import partial

from game.background import BackgroundTasks, LatestTask
from game.rules.game import Game
from solver.analysis.routes import Route, find_route, find_slides
from solver.engines import Request, set_up_for
from solver.puzzle import AnyPath
from solver.runtime.resources import Activity
from solver.tiles.paths import TILES_METRIC

_SECONDS_UNPROVED = 0.6  # for a size where the search may never end


class Coach:
    """Each move adjusts the route at once, so it always belongs to the board on screen.

    A search is never restarted by a move, which fast play would do for ever. Its result is
    adjusted in the same way, and then another search begins.
    """

    def __init__(self, game: Game, tasks: BackgroundTasks, metric: str) -> None:
        self.metric = metric
        self.route: Route | None = None
        self.asks = 0  # presses of Hint not yet answered by a move
        self._game = game
        self._path_seen = len(game.history.full_path)
        self._before: Route | None = None
        self._searched = False  # from this very board
        self._followed = False  # since a search gave the route, the player has not left it
        self._search = LatestTask(tasks)

    @property
    def hint(self) -> AnyPath | None:
        """The steps of the move to make, once a hint has been asked for and is known."""
        route = self.route
        if self.asks and route and route.moves and (self._followed or route.shortest):
            return route.first_move
        return None

    @property
    def gain(self) -> int | None:
        """How much nearer the last move came, if both distances are proved."""
        if self._before and self.route and self._before.shortest and self.route.shortest:
            return self._before.moves - self.route.moves
        return None

    @property
    def set_up(self) -> Activity | None:
        return set_up_for(Request(self._game.puzzle)) if self._search.busy else None

    def follow_hint(self, make_moves: Callable[[AnyPath], None]) -> None:
        """Make the hinted move, if it is known and has been asked for twice."""
        if self.asks > 1 and (steps := self.hint):
            asks = self.asks - 2  # presses made while it searched are not lost
            make_moves(steps)
            self.asks = 0 if self._game.outcome else asks

    def catch_up(self) -> None:
        steps = self._game.history.full_path[self._path_seen :]
        self._path_seen = len(self._game.history.full_path)
        self._before = self.route
        self.asks = 0
        self._searched = False
        if self.route:
            self._followed &= self.route.begins_with(steps)
            self.route = self.route.after(steps)

    def update(self, live: bool) -> None:
        """Search, if a hint or the live distance needs a better route."""
        settled = self._searched or (self.route and self.route.shortest)
        if not (self._search.busy or settled) and (live or self.asks):
            find = find_route if self.metric == TILES_METRIC else find_slides
            work = partial(find, self._game.remaining, seconds=_SECONDS_UNPROVED)
            self._search.start(work, partial(self._consider, self._path_seen), self._give_up)

    def _give_up(self) -> None:
        """A search that failed is not tried again from the same board, unless a hint is asked."""
        self._searched = True
        self.asks = 0

    def ask(self) -> None:
        """Take a press of Hint."""
        self.asks += 1
        self._searched &= self.route is not None

    def _consider(self, seen_then: int, found: Route) -> None:
        since = self._game.history.full_path[seen_then:]
        self._searched = not since
        self.suggest(found.after(since), followed=found.begins_with(since))
        self._followed |= self._searched

    def suggest(self, route: Route, followed: bool = True) -> None:
        """Take a route if it is better. So following the hints must end at the goal."""
        if route.metric != self.metric or not self._improves(route):
            return
        changes_hint = self.hint is not None and (not route.moves or route.first_move != self.hint)
        if not changes_hint:
            self.route = route
            self._followed = self._followed or followed

    def _improves(self, route: Route) -> bool:
        """Whether it is shorter, or as short and loses no proof."""
        if self.route is None:
            return True
        if route.moves != self.route.moves:
            return route.moves < self.route.moves
        return route.shortest or not self.route.shortest

    def rest(self) -> None:
        self.asks = 0
        self._search.cancel()
