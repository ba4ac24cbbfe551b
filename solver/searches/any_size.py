"""Drives the kernels for sizes that have no pattern tables."""

import threading
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

import numpy as np

from solver import bounds
from solver.board import Size, neighbours
from solver.kernels.grid import Grid
from solver.kernels.grid_bfs import NODE, Scoring, Space, sweep
from solver.kernels.grid_idastar import FRAME, descend
from solver.kernels.layers import EXHAUSTED, FOUND
from solver.monitor import Monitor
from solver.puzzle import Puzzle
from solver.searches import always_shortest, rows
from solver.searches.scoring import TASTES, Taste, scoring_for
from solver.tables.supplies import ANY_SIZE
from solver.threads import side_by_side

_NARROWEST = 128
_WIDEST = 1 << 19  # a layer must be quick to make, since a stop is only heard between layers
_SWEEP_BYTES = 200_000_000
_MOST_THREADS = 2  # each holds a sweep's memory


def _steps(size: Size) -> tuple[int, ...]:
    return -size.width, size.width, -1, 1


@cache
def _grid(size: Size, home: int) -> Grid:
    beside = [
        cell + step if cell + step in near else -1
        for cell, near in enumerate(neighbours(size))
        for step in _steps(size)
    ]
    rows, columns = np.divmod(np.arange(size.cells, dtype=np.int8), np.int8(size.width))
    return Grid(*size, home, rows, columns, np.array(beside, np.int8))


def idastar(puzzle: Puzzle, monitor: Monitor) -> None:
    grid, automaton = _grid(puzzle.size, puzzle.goal.blank), ANY_SIZE.get(monitor)
    board, bound = np.array(puzzle.destinations(), np.int8), bounds.lower_bound(puzzle)
    monitor.prove(bound)

    def deepen() -> None:
        while not (monitor.proved or monitor.stopped):
            limit = monitor.lower_bound
            stack, tally = np.zeros(limit + 1, FRAME), monitor.new_tally(limit + 1)
            stack[0] = 0, bound, puzzle.start.blank, 0b1111
            monitor.hold(automaton.nbytes + stack.nbytes)
            if descend(grid, automaton, board, stack, np.frombuffer(tally, np.int64), _flag(monitor)):
                monitor.conclude(tuple(stack["blank"].tolist()))
            elif not monitor.stopped:
                monitor.prove(limit + 2)

    side_by_side(deepen, 1, monitor.cancel)


def _flag(monitor: Monitor) -> "np.ndarray[tuple[int], np.dtype[np.uint8]]":
    return np.frombuffer(monitor.stop_flag, np.uint8)


def bfs(puzzle: Puzzle, monitor: Monitor) -> None:
    """Ever wider beams bring the best solution down while full sweeps push the bound up.

    The beams come in a fixed order, so a longer time limit only adds to those tried.
    """
    search = _Search(puzzle, monitor)
    side_by_side(search.work, search.threads, monitor.cancel)
    if always_shortest(puzzle.size) and not (monitor.proved or monitor.stopped):
        idastar(puzzle, monitor)
        monitor.finished_by = "idastar"


class _Search:
    def __init__(self, puzzle: Puzzle, monitor: Monitor) -> None:
        self.puzzle, self.monitor = puzzle, monitor
        self.threads = min(monitor.threads, _MOST_THREADS)
        self.grid = _grid(puzzle.size, puzzle.goal.blank)
        self.bound = bounds.lower_bound(puzzle)
        self.words = -(-puzzle.size.cells // 8)
        self.attempts = self._attempts()
        self.choosing, self.proving = threading.Lock(), threading.Lock()
        monitor.prove(self.bound)
        monitor.offer(rows.construct(puzzle), "rows")

    def _attempts(self) -> Iterator[tuple[int, Taste]]:
        width = _NARROWEST
        while width < _WIDEST:
            yield width, TASTES[0]
            width = width * 3 // 2 if width > 1 << 62 else width * 2
        for taste in TASTES:
            yield _WIDEST, taste

    def work(self) -> None:
        monitor = self.monitor
        while not monitor.stopped:
            with self.choosing:
                attempt = next(self.attempts, None)
            if attempt is None:
                return
            width, taste = attempt
            scoring = scoring_for(self.puzzle.size, self.puzzle.goal.blank, taste)
            assert monitor.best is not None
            self._sweep(scoring, len(monitor.best) - 3, width, narrow=True)
            with self.proving:
                while not monitor.proved:
                    if self._sweep(scoring, monitor.lower_bound, width, narrow=False) != EXHAUSTED:
                        break
            if monitor.proved:
                monitor.stop()

    def _sweep(self, scoring: Scoring, limit: int, width: int, narrow: bool) -> int:
        """Look for a solution of at most `limit` moves, and tell the monitor what that showed."""
        puzzle, monitor = self.puzzle, self.monitor
        bytes_a_board = 4 * limit + 6 * NODE.itemsize + 16 * self.words + 32
        width = min(width, _SWEEP_BYTES // bytes_a_board)
        space = self._space(scoring, limit, width)
        tally = np.frombuffer(monitor.new_tally(max(limit, 1)), np.int64)
        outcome, depth = sweep(self.grid, scoring, space, limit, narrow, tally, _flag(monitor))
        monitor.hold(self.threads * int(tally.max() * (bytes_a_board - 4 * limit) + 4 * tally.sum()))
        if outcome == FOUND:
            steps = [_steps(puzzle.size)[way] for way in space.ways[:depth].tolist()]
            monitor.offer(tuple(accumulate(steps, initial=puzzle.start.blank)))
        elif outcome == EXHAUSTED:
            monitor.prove(limit + 2)
        return outcome

    def _space(self, scoring: Scoring, limit: int, width: int) -> Space:
        words, depths = np.zeros(2 * width * self.words, np.int64), max(limit, 0) + 1
        space = Space(
            nodes=np.zeros(2 * width, NODE),
            words=words,
            cells=words.view(np.int8),
            words_a_board=self.words,
            candidates=np.empty(4 * width + 1, NODE),
            slots=np.empty(1 << (4 * width).bit_length(), np.int32),
            histogram=np.empty(2048, np.int32),
            trail=np.empty(depths * width, np.int32),
            layer_starts=np.zeros(depths, np.int64),
            ways=np.empty(depths, np.int8),
        )
        # Scores and signatures only have to be right relative to each other, so both start at 0.
        space.nodes[0] = 0, 0, 0, self.bound, self.puzzle.start.blank, 0
        space.cells[: self.puzzle.size.cells] = self.puzzle.destinations()
        return space
