"""The pacing of a step-through: the search, then its parent links lighting up, then the slides."""

import time
from collections.abc import Callable

from game.replay import Replay
from solver.board import Board, Size
from solver.puzzle import Puzzle
from solver.puzzle.goals import preset
from solver.searches.stepwise import Walk

EXAMPLE = Puzzle(Board(3, 3, (0, 1, 3, 4, 2, 5, 7, 8, 6)), preset(Size(3, 3)))
PACES = {"slow": 1.5, "fast": 30.0, "fastest": 30_000.0}  # boards a second
_LIGHTING_SECONDS = 1.5
_WORK_A_FRAME = 0.006  # seconds


def can_teach(puzzle: Puzzle) -> bool:
    return puzzle.size.cells <= 9 and puzzle.start != puzzle.goal


class StepThrough:
    def __init__(self, puzzle: Puzzle, now: Callable[[], float], slide_seconds: float) -> None:
        self.walk, self.pace, self.running = Walk(puzzle), "slow", False
        self.replay: Replay | None = None
        self._now, self._slide_seconds = now, slide_seconds
        self._last_step = now()

    def board(self, rank: int) -> Board:
        return Board(*self.walk.puzzle.size, self.walk.tiles(rank))

    @property
    def lit(self) -> list[int]:
        """The boards on the way back from the goal that have lit up so far."""
        if self.walk.found is None:
            return []
        line = self.walk.lineage(self.walk.found)[::-1]
        return line[: 1 + int(len(line) * (self._now() - self._last_step) / _LIGHTING_SECONDS)]

    def step(self) -> None:
        self.running, self._last_step = False, self._now()
        self.walk.step()

    def toggle(self) -> None:
        self.running, self._last_step = not self.running, self._now() - 1 / PACES[self.pace]

    def change_pace(self, notches: int) -> None:
        names = list(PACES)
        self.pace = names[max(0, min(names.index(self.pace) + notches, len(names) - 1))]

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        now = self._now()
        if self.replay:
            return self.replay.update()
        if path := self.walk.path():
            self.running = False
            if now - self._last_step >= _LIGHTING_SECONDS:
                self.replay = Replay(self.walk.puzzle.start, path, self._now, self._slide_seconds)
                self.replay.playback.wait(0.6)
            return True
        due = int((now - self._last_step) * PACES[self.pace] + 1e-6) if self.running else 0
        deadline = time.perf_counter() + _WORK_A_FRAME
        for _ in range(due):
            self.walk.step()
            self._last_step = now
            if self.walk.found is not None or time.perf_counter() > deadline:
                break
        return due > 0
