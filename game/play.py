"""A game being played: every way that its board can change, and who needs to hear of it."""

from collections.abc import Callable

from game.animator import Animator
from game.autosolve import AutoSolve
from game.coaching.hints import Coach
from game.notices import Notices
from game.rules.game import Game, Mark
from game.settings import Settings
from solver.engines import METHODS
from solver.errors import InvalidBoardError
from solver.puzzle.paths import cell_sliding, from_directions
from solver.wording import count

_LONGEST_PASTE = 50_000
_OPPOSITES = dict(zip("UDLR", "DURL", strict=True))


class Play:
    def __init__(
        self,
        game: Game,
        animator: Animator,
        settings: Settings,
        notices: Notices,
        now: Callable[[], float],
        on_finish: Callable[[Game], None],
    ) -> None:
        self.game, self.animator = game, animator
        self.coach = Coach(game)
        self.auto = AutoSolve(game, now, notices, self._solver_moved)
        self.won_at: float | None = None  # by the player's own slide
        self._settings, self._notices, self._now = settings, notices, now
        self._on_finish = on_finish
        self._in_view = True

    def click(self, cell: int, head_start: float = 0) -> None:
        cells = self.game.run_to(cell)
        if self.game.paused or cells:
            self._take_over(lambda now: self.game.slide(cells, now), head_start)

    def arrow(self, direction: str) -> None:
        way = _OPPOSITES[direction] if self._settings.inverted_arrows else direction
        cell = cell_sliding(way, self.game.board.blank, self.game.board.size)
        self._take_over(lambda now: self.game.slide([] if cell is None else [cell], now))

    def undo(self) -> None:
        self._take_over(self.game.undo)

    def redo(self) -> None:
        self._take_over(self.game.redo)

    def hint(self) -> None:
        """Mark the tile to move, or move it if it has been asked for already."""
        if self.game.paused:
            self.pause(False)
        self.auto.stop()
        self.coach.asks += 1
        self.game.mark(Mark.HINT)
        self._follow_hint()

    def solve(self) -> None:
        """What Space does: start a search, take its best so far, or pause and resume its path."""
        if self.game.paused:
            self.pause(False)
        elif self.auto.playback:
            self.auto.playback.toggle(self._now())
        elif self.auto.job:
            self.auto.accept_offer()
        elif not self.game.solved:
            self.coach.asks = 0
            self.auto.start(METHODS[self._settings.method])

    def stop(self) -> None:
        self.auto.stop()
        self.coach.rest()

    def hold(self) -> None:
        """Keep the board still while the player is looking elsewhere."""
        if self.auto.playback:
            self.auto.playback.seek(self.auto.playback.step)
        else:
            self.stop()

    def play_directions(self, text: str) -> None:
        if len(text) > _LONGEST_PASTE:
            raise InvalidBoardError(f"Directions are limited to {_LONGEST_PASTE:,} characters.")
        path, problem = from_directions(text, self.game.board)
        if len(path) > 1:
            self.pause(False)
            self.auto.play(path, f"Pasted: {count(len(path) - 1, 'move')}", Mark.PASTED_MOVES)
        if problem:
            self._notices.post(problem)

    def pause(self, paused: bool) -> None:
        self.game.paused = paused and not self.game.finished
        self._set_clock()

    def set_in_view(self, in_view: bool) -> None:
        """The clock runs only while the player can see the board."""
        self._in_view = in_view
        self._set_clock()

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        if self.game.paused or not self._in_view:
            return False
        live = self._settings.live_distance
        if live:
            self.game.mark(Mark.DISTANCE)
        news = [self.auto.update(), self.coach.update(live), self.coach.waiting is not None]
        self._follow_hint()
        return any(news) or self.animator.moving(self._now())

    def _set_clock(self) -> None:
        game = self.game
        game.clock.run(game.under_way and self._in_view and not game.paused, self._now())

    def _follow_hint(self) -> None:
        if self.coach.asks > 1 and (cell := self.coach.hint) is not None:
            asks = self.coach.asks - 2  # presses made while it searched are not lost
            self.click(cell)
            self.coach.asks = 0 if self.game.solved else asks

    def _take_over(self, change: Callable[[float], None], head_start: float = 0) -> None:
        if self.game.paused:  # nobody means to move a tile that they cannot see
            self.pause(False)
            return
        self.auto.stop()
        slides = self.game.slide_count
        change(self._now())
        if self.game.slide_count > slides:
            self._notices.clear_passing()
            self._moved(self._settings.slide_seconds, head_start)
            if self.game.finished:
                self.won_at = self._now()
                self._on_finish(self.game)

    def _solver_moved(self) -> None:
        assert self.auto.playback
        self._moved(min(2 * self._settings.slide_seconds, self.auto.playback.interval))
        if route := self.auto.route:
            self.coach.suggest(route)
        # Scrubbing back and forth over the end does not finish a game each time.
        if self.game.finished and Mark.CONTINUED not in self.game.marks:
            self._on_finish(self.game)

    def _moved(self, seconds: float, head_start: float = 0) -> None:
        self.won_at = None
        self.coach.catch_up()
        self.animator.show(self.game.board, self._now(), seconds, head_start)
