"""Takes a zero-position sequence, and slides the tiles along it step by step.

That sequence is the blank's cell at the start and after each move. A tray's path is played in the
same way. For the player's own moves the game changes at once, and the tiles catch up.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from game.rules.history import steps_between
from game.settings import Settings
from solver.puzzle import AnyPuzzle, AnyStep

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
_SECONDS_A_MOVE = 0.3
_LONGEST_SHOW = 45  # seconds; a longer path starts at a higher speed


class Animator:
    """The tiles are on their way from the state `before` to `state`. A board widget, such as
    `TileWidget`, draws them between the two."""

    def __init__(
        self,
        puzzle: AnyPuzzle,
        now: Callable[[], float],
        settings: Settings,
        on_step: Callable[[Sequence[AnyStep], int, int], None] | None = None,
    ) -> None:
        """`on_step` is given the path that is playing, with its old step and its new one."""
        self.puzzle = puzzle
        self.state: Any = puzzle.start
        self.before: Any = puzzle.start
        self.playback: Playback | None = None
        self.dragged = 0.0  # the part of the next move that the pointer has already made
        self.now = now
        self._settings = settings
        self._on_step = on_step
        self._start = 0.0
        self._seconds = 0.0
        self._head_start = 0.0

    def play(self, path: Sequence[AnyStep], step: int = 0, times: Sequence[int] = ()) -> "Playback":
        """Start along a path. The state that is shown is the one at that step of it. With the
        `times` of its moves, in milliseconds, it goes at the speed that they were made."""
        self.playback = Playback(self, path, step, times)
        return self.playback

    def stop(self) -> None:
        self.playback = None

    def update(self) -> bool:
        """Take the steps that are due, and say whether there is anything new to draw."""
        return bool(self.playback and self.playback.update()) or self._progress() < 1

    def slide_along(self, playback: "Playback", old: int) -> None:
        """Slide the tiles from the step `old` to the one that the playback has reached."""
        if playback is not self.playback:  # a drag of the scrub bar can outlast its playback
            return
        steps = steps_between(playback.path, old, playback.step)
        self.show(self.puzzle.after(self.state, steps), duration=2, at_most=playback.interval)
        if self._on_step:
            self._on_step(playback.path, old, playback.step)

    def show(self, state: object, duration: float = 1, at_most: float = 1) -> None:
        """Slide to a state, in `duration` times the usual time. An earlier slide ends at once."""
        if state != self.state:
            self.before = self.state
            self.state = state
            self._seconds = min(duration * self._settings.slide_seconds, at_most)
            self._start = self.now()
            self._head_start = self.dragged
        self.dragged = 0

    def change_puzzle(self, puzzle: AnyPuzzle, duration: float) -> None:
        """Slide to another puzzle's start, or jump there if the tiles are not the same."""
        self.show(puzzle.start, duration)
        if not duration or puzzle.size != self.puzzle.size:
            self.before = self.state
        self.puzzle = puzzle

    @property
    def fraction_left(self) -> float:
        """How much of the present slide is still to go, from 1 to 0."""
        return (1 - self._head_start) * (1 - self._progress()) ** 3

    def _progress(self) -> float:
        return min((self.now() - self._start) / self._seconds, 1) if self._seconds else 1


def _first_speed(moves: int) -> float:
    needed = max(moves * _SECONDS_A_MOVE / _LONGEST_SHOW, 1)
    return next((speed for speed in SPEEDS if speed >= needed), SPEEDS[-1])


class Playback:
    """How far along its path the animator is, and how fast it goes."""

    def __init__(
        self, animator: Animator, path: Sequence[AnyStep], step: int, times: Sequence[int]
    ) -> None:
        self.path = path
        self.start = animator.puzzle.after(animator.state, steps_between(path, step, 0))
        self.length = len(path) - 1
        self.step = step
        self.speed = 1 if times else _first_speed(self.length)
        self.playing = self.length > 0
        self._animator = animator
        self._times = times
        self._gaps = [(after - before) / 1000 for before, after in pairwise(times)]
        self._now = animator.now
        self._due = self._now()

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
            self._animator.slide_along(self, old)
