"""Takes a zero-position sequence, and slides the tiles along it step by step.

The animator also follows the player's own moves: the game changes at once, and the tiles catch up.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from game.settings import Settings
from solver.board import Board, cells_by_tile, follow
from solver.tiles.paths import moved_tiles

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
_SECONDS_A_MOVE = 0.3
_LONGEST_SHOW = 45  # seconds; a longer path starts at a higher speed

After = Callable[[Board, Sequence[int]], Board]
OnStep = Callable[[int, int], None]  # told the step of the path that was left, and the one reached


class Animator:
    def __init__(self, board: Board, now: Callable[[], float], settings: Settings) -> None:
        self.board = self.before = board  # the tiles slide from the one before
        self.after: After = follow  # a tray has a rule of its own
        self.playback: Playback | None = None
        self.dragged = 0.0  # the part of the next move that the pointer has already made
        self._now = now
        self._settings = settings
        self._start = 0.0
        self._seconds = 0.0
        self._head_start = 0.0

    def play(
        self,
        path: Sequence[int],
        on_step: OnStep = lambda old, new: None,
        step: int = 0,
        times: Sequence[int] = (),
    ) -> "Playback":
        """Start along a path. The board that is shown is the one at that step of it. With the
        `times` of its moves, in milliseconds, it goes at the speed that they were made."""

        def go(old: int, new: int) -> None:
            if self.playback is playback:  # a drag of the scrub bar can outlast its playback
                cells = path[old + 1 : new + 1] if new > old else path[new:old][::-1]
                self.show(self.after(self.board, cells), slowness=2, at_most=playback.interval)
                on_step(old, new)

        start = self.after(self.board, path[:step][::-1])
        playback = Playback(start, path, go, self._now, times)
        playback.step = step
        self.playback = playback
        return playback

    def stop(self) -> None:
        self.playback = None

    def update(self) -> bool:
        """Take the steps that are due, and say whether there is anything new to draw."""
        return bool(self.playback and self.playback.update()) or self._progress() < 1

    def show(self, board: Board, slowness: float = 1, at_most: float = 1) -> None:
        """Slide to a board. Any earlier animation ends at once, so nothing lags behind input."""
        if board != self.board:
            self.before = self.board if board.size == self.board.size else board
            self._seconds = min(slowness * self._settings.slide_seconds, at_most)
            self.board = board
            self._start = self._now()
            self._head_start = self.dragged
        self.dragged = 0

    @property
    def behind(self) -> float:
        """How much of the present slide is still to go, from 1 to 0."""
        return (1 - self._head_start) * (1 - self._progress()) ** 3

    def positions(self) -> Iterator[tuple[int, float, float]]:
        """Each tile with its column and row."""
        behind = self.behind
        sources = cells_by_tile(self.before)
        width = self.board.width
        for cell, tile in enumerate(self.board.tiles):
            if tile:
                row, column = divmod(cell, width)
                old_row, old_column = divmod(sources[tile], width)
                yield tile, column + (old_column - column) * behind, row + (old_row - row) * behind

    def _progress(self) -> float:
        return min((self._now() - self._start) / self._seconds, 1) if self._seconds else 1


def _first_speed(moves: int) -> float:
    needed = max(moves * _SECONDS_A_MOVE / _LONGEST_SHOW, 1)
    return next((speed for speed in SPEEDS if speed >= needed), SPEEDS[-1])


class Playback:
    """How far along its path the animator is, and how fast it goes."""

    def __init__(
        self,
        start: Board,
        path: Sequence[int],
        go: OnStep,
        now: Callable[[], float],
        times: Sequence[int],
    ) -> None:
        self._times = times
        self._gaps = [(after - before) / 1000 for before, after in pairwise(times)]
        self.path = path
        self.start = start
        self.length = len(path) - 1
        self.step = 0
        self.speed = 1 if times else _first_speed(self.length)
        self.playing = self.length > 0
        self._go = go
        self._now = now
        self._due = now()

    @cached_property
    def tiles(self) -> list[int]:
        """The one that each move slides."""
        return moved_tiles(self.start, self.path)

    @property
    def interval(self) -> float:
        return self._seconds_after(self.step)

    def _seconds_after(self, step: int) -> float:
        timed = 0 < step <= len(self._gaps)
        return (self._gaps[step - 1] if timed else _SECONDS_A_MOVE) / self.speed

    @property
    def seconds(self) -> float:
        """What the clock read at this moment of a path that has `times`. It runs between moves."""
        last = self._times[self.step - 1] / 1000 if self.step else 0
        if not self.playing:
            return last
        to_go = max(self._due - self._now(), 0) * self.speed
        return max(self._times[self.step] / 1000 - to_go, last)

    @property
    def at_end(self) -> bool:
        return self.step == self.length

    def update(self) -> bool:
        """Take the steps that are due, and say whether it was playing."""
        now = self._now()
        if not self.playing or now < self._due:
            return self.playing
        self._due = max(self._due, now - 0.05)  # after a stall, carry on instead of leaping ahead
        step = self.step
        while self._due <= now and step < self.length:
            step += 1
            self._due += self._seconds_after(step)
        self._move_to(step)
        self.playing = not self.at_end
        return True

    def toggle(self) -> None:
        self.playing = not (self.playing or self.at_end)
        self._due = self._now()

    def wait(self, seconds: float) -> None:
        self._due += seconds

    def seek(self, step: int) -> None:
        self.playing = False
        self._move_to(step)

    def change_speed(self, notches: int) -> None:
        notch = SPEEDS.index(self.speed) + notches
        self.speed = SPEEDS[max(0, min(notch, len(SPEEDS) - 1))]

    def _move_to(self, step: int) -> None:
        old = self.step
        self.step = max(0, min(step, self.length))
        if old != self.step:
            self._go(old, self.step)
