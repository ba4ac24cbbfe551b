"""A step-through of `solver.bfs`: the search, its parent links lighting up, then the slides."""

import inspect
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import cache
from textwrap import dedent
from types import FrameType
from typing import Any

from game.animator import Animator
from game.settings import Settings
from solver.bfs import BreadthFirst, lineage, path_to
from solver.board import SLIDES, Board, Size, neighbours
from solver.engines import RANKED, Request, engine_for
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle

EXAMPLE = TilePuzzle(Board(3, 3, (0, 1, 3, 4, 2, 5, 7, 8, 6)), preset(Size(3, 3)))
PACES = {"slow": 1.5, "fast": 30.0, "fastest": 100_000.0}  # boards a second
MOST_BOARDS = 500_000  # that it stores, in about 60 MB
_LIGHTING_SECONDS = 1.5
_WORK_A_FRAME = 0.006  # seconds


@cache
def running_code() -> dict[int, str]:
    """The loop of `BreadthFirst.examine`, read from its file, by the number of each line."""
    lines, first = inspect.getsourcelines(BreadthFirst.examine)
    start = next(k for k, line in enumerate(lines) if line.lstrip().startswith("while "))
    loop = dedent("".join(lines[start:])).splitlines()
    return dict(enumerate(loop, first + start))


class StepThrough:
    def __init__(self, puzzle: TilePuzzle, now: Callable[[], float], settings: Settings) -> None:
        self.puzzle = puzzle
        self.pace = "slow"
        self.running = False
        self._now = now
        self._settings = settings
        self.bfs = BreadthFirst(self.puzzle)
        self.layers = [list(self.bfs.queue)]  # the boards met at each depth
        self.current: bytes | None = None  # the board last examined
        self.children: list[tuple[bytes, bool]] = []  # its neighbours, and whether each was new
        self.examined = self.repeats = self.depth = 0
        self.runs: Counter[int] = Counter()  # how often each line of code ran for the last board
        self.animator = Animator(self.puzzle, self._now, self._settings)
        self._boards = self.bfs.examine()
        self._last_step = self._now()

    def board(self, tiles: bytes) -> Board:
        return Board(*self.puzzle.size, tuple(tiles))

    def parent(self, board: bytes) -> bytes | None:
        return self.bfs.parents[board.index(0)][board]

    @property
    def lit(self) -> list[bytes]:
        """The boards on the way back from the goal that have lit up so far."""
        line = lineage(self.bfs.parents, self.bfs.found)[::-1] if self.bfs.found else []
        return line[: 1 + int(len(line) * (self._now() - self._last_step) / _LIGHTING_SECONDS)]

    @property
    def visited(self) -> int:
        return self.examined + len(self.bfs.queue)

    @property
    def examined_by_solver(self) -> int:
        """On a small board the solver does not stop at the goal, but at the end of its layer."""
        if engine_for(Request(self.puzzle, "plain")) is not RANKED:
            return self.examined
        return sum(map(len, self.layers[: self.depth + 1]))

    @property
    def is_full(self) -> bool:
        return self.visited >= MOST_BOARDS and not self.bfs.found

    def step(self) -> None:
        self.running = False
        self._examine_counting_lines()

    def _examine_counting_lines(self) -> None:
        def note(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_code is not BreadthFirst.examine.__code__:
                return None
            self.runs[frame.f_lineno] += event == "line"
            return note

        self.runs.clear()
        earlier = sys.gettrace()
        sys.settrace(note)
        try:
            self._examine()
        finally:
            sys.settrace(earlier)

    def step_back(self) -> None:
        """Take back what `bfs.examine` did for the last board, and the layer's bookkeeping."""
        board = self.current
        self.running = False
        assert board
        self.runs.clear()
        for child, new in reversed(self.children):
            if new:
                del self.bfs.parents[child.index(0)][self.bfs.queue.pop()]
                self.layers[-1].pop()
        self.bfs.queue.appendleft(board)
        self.bfs.found = None
        self.examined -= 1
        self.repeats -= sum(not new for _, new in self.children)
        self._boards = self.bfs.examine()
        self.animator = Animator(self.puzzle, self._now, self._settings)
        layer = self.layers[self.depth]
        if place := layer.index(board):
            self._show(layer[place - 1])
        else:
            self.layers.pop()
            self.depth = max(self.depth - 1, 0)
            self._show(self.layers[self.depth][-1] if self.examined else None)

    def is_queued(self, board: bytes, depth: int) -> bool:
        layer = self.layers[depth]
        if self.current is None or depth != self.depth:
            return self.current is None or depth > self.depth
        return layer.index(board) > layer.index(self.current)

    def toggle(self) -> None:
        self.running = not self.running
        self._last_step = self._now() - 1 / PACES[self.pace]

    def change_pace(self, notches: int) -> None:
        names = list(PACES)
        self.pace = names[max(0, min(names.index(self.pace) + notches, len(names) - 1))]

    def update(self) -> bool:
        """Whether there is anything new to draw."""
        since = self._now() - self._last_step
        if self.animator.playback:
            return self.animator.update()
        if self.bfs.found:
            self.running = False
            if since >= _LIGHTING_SECONDS:
                self.animator.play(path_to(self.bfs.parents, self.bfs.found)).wait(0.6)
            return True
        due = int(since * PACES[self.pace] + 1e-6) if self.running else 0
        deadline = time.perf_counter() + _WORK_A_FRAME
        for number in range(due):
            if number:
                self._examine()
            else:
                self._examine_counting_lines()
            if self.bfs.found or self.is_full or time.perf_counter() > deadline:
                break
        self.running &= not self.is_full
        return due > 0

    def _examine(self) -> None:
        self.depth += self.current == self.layers[self.depth][-1]
        if self.depth + 1 == len(self.layers):
            self.layers.append([])
        self._show(next(self._boards))
        self.layers[-1] += [child for child, new in self.children if new]
        self.repeats += sum(not new for _, new in self.children)
        self.examined += 1
        self._last_step = self._now()

    def _show(self, board: bytes | None) -> None:
        self.current = board
        self.children = []
        if board:
            beside = neighbours(self.puzzle.size)[board.index(0)]
            children = (board.translate(SLIDES[board[cell]]) for cell in beside)
            self.children = [(child, self.parent(child) == board) for child in children]
