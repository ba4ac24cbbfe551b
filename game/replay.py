"""A path played on a board of its own, apart from the game."""

from collections.abc import Callable, Sequence

from game.animator import Animator
from game.playback import Playback
from solver.board import Board, follow


class Replay:
    def __init__(
        self, start: Board, path: Sequence[int], now: Callable[[], float], slide_seconds: float
    ) -> None:
        self.animator = Animator(start)
        self.playback = Playback(start, path, self._go, now())
        self._now, self._slide_seconds = now, slide_seconds

    def _go(self, old: int, new: int) -> None:
        path = self.playback.path
        cells = path[old + 1 : new + 1] if new > old else path[new:old][::-1]
        seconds = min(2 * self._slide_seconds, self.playback.interval)
        self.animator.show(follow(self.animator.board, cells), self._now(), seconds)

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        return self.playback.update(self._now()) or self.animator.moving(self._now())
