"""Keeps a route from the present board, for hints and the live distance."""

from concurrent.futures import Future
from typing import NamedTuple

from game.rules.game import Game
from solver.methods.routes import Route, find_route
from solver.runtime.progress import Monitor, Stage
from solver.runtime.threads import in_background
from solver.searches import always_shortest

_SECONDS_UNPROVED = 0.6  # for a size where the search may never end


class _Search(NamedTuple):
    result: Future[Route]
    monitor: Monitor
    slides: int  # how many the game had when it began


class Coach:
    """Each slide adjusts the route at once, so it always belongs to the board on screen.

    A search is never restarted by a slide, which fast play would do for ever. Its result is
    adjusted in the same way, and then another search begins.
    """

    def __init__(self, game: Game) -> None:
        self.route: Route | None = None
        self.asks = 0  # presses of Hint not yet answered by a move
        self._game, self._slides_seen = game, len(game.slides)
        self._before: Route | None = None
        self._searched = False  # from this very board
        self._vouched = False  # the route is what is left of one that a search has weighed
        self._search: _Search | None = None

    @property
    def hint(self) -> int | None:
        """The cell to slide, once a hint has been asked for and is known."""
        route = self.route
        if self.asks and route and route.moves and (self._vouched or route.shortest):
            return route.path[1]
        return None

    @property
    def gain(self) -> int | None:
        """How much nearer the last move came, if both distances are proved."""
        if self._before and self.route and self._before.shortest and self.route.shortest:
            return self._before.moves - self.route.moves
        return None

    @property
    def waiting(self) -> Stage | None:
        return self._search.monitor.waiting if self._search else None

    def catch_up(self) -> None:
        """Follow the slides made since the last call."""
        slides = self._game.slides[self._slides_seen :]
        self._slides_seen, self._before = len(self._game.slides), self.route
        self.asks, self._searched = 0, False
        if self.route:
            self._vouched &= self.route.begins_with(slides)
            self.route = self.route.after(slides)

    def update(self, live: bool) -> bool:
        """Search if there is a call for it, and say whether the route has changed."""
        if self._search and self._search.result.done():
            search, self._search = self._search, None
            self._consider(search)
            return True
        settled = self._searched or (self.route and self.route.shortest)
        if not (self._search or settled) and (live or self.asks):
            puzzle = self._game.remaining
            monitor = Monitor(None if always_shortest(puzzle.size) else _SECONDS_UNPROVED)
            result = in_background(lambda: find_route(puzzle, monitor))
            self._search = _Search(result, monitor, self._slides_seen)
        return False

    def _consider(self, search: _Search) -> None:
        since = self._game.slides[search.slides :]
        self._searched = not since
        if search.result.exception():
            return
        found = search.result.result()
        self.suggest(found.after(since), vouched=found.begins_with(since))
        self._vouched |= self._searched

    def suggest(self, route: Route, vouched: bool = True) -> None:
        """A route only gives way to one no longer, so following hints must end at the goal."""
        old = self.route
        better = old is None or (route.moves, old.shortest) <= (old.moves, route.shortest)
        if better and self.hint in (None, *route.path[1:2]):
            self.route, self._vouched = route, self._vouched or vouched

    def rest(self) -> None:
        self.asks = 0
        if self._search:
            self._search.monitor.cancel()
            self._search = None
