"""Keeps a route from the present board, for hints and the live distance."""

from concurrent.futures import Future

from game.rules import Game
from solver.monitor import Monitor, Stage
from solver.routes import Route, find_route
from solver.searches import always_shortest
from solver.threads import in_background

_SECONDS_UNPROVED = 0.6  # for a size where the search may never end


class Coach:
    """Each slide adjusts the route at once, so it always belongs to the board on screen.
    A search then looks for a better one."""

    def __init__(self, game: Game) -> None:
        self.route: Route | None = None
        self.asks = 0  # presses of Hint not yet answered by a move
        self._game, self._slides_seen = game, len(game.slides)
        self._before: Route | None = None
        self._searched = False  # from this very board
        self._vouched = False  # the route is what is left of one that a search has weighed
        self._search: tuple[Future[Route], Monitor] | None = None

    @property
    def hint(self) -> int | None:
        """The cell to slide, once a hint has been asked for and is known."""
        if self.asks and self._vouched and self.route and self.route.moves:
            return self.route.path[1]
        return None

    @property
    def gain(self) -> int | None:
        """How much nearer the last move came, if both distances are proved."""
        if self._before and self.route and self._before.shortest and self.route.shortest:
            return self._before.moves - self.route.moves
        return None

    @property
    def waiting(self) -> Stage | None:
        return self._search[1].waiting if self._search else None

    def catch_up(self) -> None:
        """Follow the slides made since the last call."""
        slides = self._game.slides[self._slides_seen :]
        if not slides:
            return
        self.rest()
        self._slides_seen, self._before = len(self._game.slides), self.route
        self.asks, self._searched = 0, False
        for cell in slides if self.route else ():
            assert self.route
            path = self.route.path
            if path[1:2] == (cell,):
                self.route = Route(path[1:], self.route.shortest)
            else:
                self.route = Route((cell, *path), shortest=False)
                self._vouched = False

    def update(self, live: bool) -> bool:
        """Search if there is a call for it, and say whether the route has changed."""
        settled = self._searched or (self.route and self.route.shortest)
        if settled or not (live or self.asks):
            self.rest()
        elif self._search is None:
            puzzle = self._game.remaining
            monitor = Monitor(None if always_shortest(puzzle.size) else _SECONDS_UNPROVED)
            self._search = in_background(lambda: find_route(puzzle, monitor)), monitor
        elif self._search[0].done():
            result, self._search = self._search[0], None
            if result.exception() is None:
                self._consider(result.result())
            self._searched = self._vouched = True
            return True
        return False

    def _consider(self, found: Route) -> None:
        # A route only ever gives way to one no longer, so following hints must end at the goal.
        if self.route is None or (
            found.moves <= self.route.moves and self.hint in (None, *found.path[1:2])
        ):
            self.route = found

    def rest(self) -> None:
        if self._search:
            self._search[1].cancel()
            self._search = None
