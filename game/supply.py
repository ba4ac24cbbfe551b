"""Fresh trays, each made in the background before it is wanted."""

import time
from contextlib import suppress
from random import Random

from game.rules.endless import fresh_game
from game.rules.game import Game
from solver.analysis.fresh_trays import RatedTray, ever_harder
from solver.compiled import TRAY_CODE
from solver.errors import LimitError, StoppedError
from solver.runtime.threads import Stop, called_after, finished_within, in_background

# These are seconds, and matter only without the compiled search.
_PATIENCE = 1.0  # before a player who is waiting gets an easier one
_LONGEST_TRY = 30.0
_LOOK_EVERY = 0.01


class _RestingStop(Stop):
    """It also holds up whoever checks it, while the plain search would slow the window."""

    may_rest = False

    def check(self) -> None:
        while self.may_rest and not (self.cancelled or TRAY_CODE.is_ready()):
            time.sleep(5 * _LOOK_EVERY)
        super().check()


class Order:
    """One tray that is being made."""

    def __init__(self, kind: str, difficulty: str, known: set[str]) -> None:
        self.wanted = kind, difficulty
        self.stop = _RestingStop()
        self._known = known
        self._hardest: RatedTray | None = None
        self._making = in_background(self._make)

    def _make(self) -> None:
        kind, difficulty = self.wanted
        # An easy one comes soonest, so the plain search makes that first.
        steps = [difficulty] if TRAY_CODE.is_at_hand(self.stop) else ["easy", difficulty]
        with suppress(StoppedError, LimitError), called_after(_LONGEST_TRY, self.stop.cancel):
            for step in dict.fromkeys(steps):
                for made in ever_harder(kind, step, Random(), self.stop, self._known):
                    if not self._hardest or made.par > self._hardest.par:
                        self._hardest = made
                if step == difficulty:
                    self._hardest = made

    def game(self, stop: Stop) -> Game:
        """Wait for it. The window calls this in a task."""
        deadline = time.monotonic() + _PATIENCE
        while not finished_within(self._making, _LOOK_EVERY):
            stop.check()
            if self._hardest and time.monotonic() > deadline and not TRAY_CODE.is_ready():
                break
        else:
            self._making.result()  # it raises whatever went wrong
        if not self._hardest:
            raise StoppedError
        return fresh_game(*self.wanted, *self._hardest)


class Supply:
    def __init__(self, known: set[str]) -> None:
        """`known` has the lines of trays that the player has met."""
        self._known = known
        self._order: Order | None = None

    def order(self, kind: str, difficulty: str) -> Order:
        """The next such tray, which is begun now unless it has been already."""
        if not self._order or self._order.wanted != (kind, difficulty):
            self.cancel()
            self._order = Order(kind, difficulty, self._known)
        return self._order

    def rest(self, is_window_busy: bool) -> None:
        if self._order:
            self._order.stop.may_rest = is_window_busy

    def used(self, game: Game) -> None:
        self._known.add(game.puzzle.written())
        self.cancel()

    def cancel(self) -> None:
        if self._order:
            self._order.stop.cancel()
        self._order = None
