"""Paces the steps along a zero-position sequence."""

from collections.abc import Callable, Sequence

from solver.board import Board
from solver.puzzle.paths import moved_tiles

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
_SECONDS_A_MOVE = 0.3
_LONGEST_SHOW = 45  # seconds; a longer path starts at a higher speed


class Playback:
    def __init__(
        self, start: Board, path: Sequence[int], go: Callable[[int, int], None], now: float
    ) -> None:
        """`go(old, new)` is called to take the board from one step of the path to another."""
        self.start, self.path, self._go = start, path, go
        self.tiles = moved_tiles(start, path)
        self.length, self.step = len(path) - 1, 0
        brisk = (s for s in SPEEDS if s >= 1 and self.length * _SECONDS_A_MOVE / s <= _LONGEST_SHOW)
        self.speed = next(brisk, SPEEDS[-1])
        self.playing, self._due = self.length > 0, now

    @property
    def interval(self) -> float:
        return _SECONDS_A_MOVE / self.speed

    @property
    def at_end(self) -> bool:
        return self.step == self.length

    def update(self, now: float) -> bool:
        """Take the steps that are due, and say whether it was playing."""
        if not self.playing or now < self._due:
            return self.playing
        self._due = max(self._due, now - 0.05)  # after a stall, carry on instead of leaping ahead
        steps = 1 + int((now - self._due) / self.interval)
        self._due += steps * self.interval
        self._move_to(self.step + steps)
        self.playing = not self.at_end
        return True

    def toggle(self, now: float) -> None:
        self.playing, self._due = not (self.playing or self.at_end), now

    def wait(self, seconds: float) -> None:
        self._due += seconds

    def seek(self, step: int) -> None:
        self.playing = False
        self._move_to(step)

    def change_speed(self, notches: int) -> None:
        notch = SPEEDS.index(self.speed) + notches
        self.speed = SPEEDS[max(0, min(notch, len(SPEEDS) - 1))]

    def _move_to(self, step: int) -> None:
        old, self.step = self.step, max(0, min(step, self.length))
        if old != self.step:
            self._go(old, self.step)
