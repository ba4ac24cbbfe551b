"""Drives the kernels for sizes that have no pattern tables."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

import numpy as np

from solver.beam.descend import FRAME, descend
from solver.beam.grid import Grid
from solver.beam.score import Scoring
from solver.beam.sweep import NODE, Space, sweep
from solver.beam.weights import scoring_for
from solver.board import Size, neighbours
from solver.methods import rows
from solver.methods.sweeps import EXHAUSTED, FOUND
from solver.puzzle import Puzzle, bounds
from solver.runtime.jit import Bytes
from solver.runtime.progress import Monitor
from solver.runtime.resources import ANY_SIZE
from solver.runtime.threads import side_by_side
from solver.searches import always_shortest

_NARROWEST = 128
_WIDEST = 1 << 19  # a layer must be quick to make, since a stop is only heard between layers
_SWEEP_BYTES = 200_000_000
_LANES = 2  # each has a thread if there is one, and holds a sweep's memory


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
            if descend(
                grid, automaton, board, stack, np.frombuffer(tally, np.int64), _flag(monitor)
            ):
                monitor.conclude(tuple(stack["blank"].tolist()))
            elif not monitor.stopped:
                monitor.prove(limit + 2)

    side_by_side(deepen, 1, monitor.cancel)


def _flag(monitor: Monitor) -> Bytes:
    return np.frombuffer(monitor.stop_flag, np.uint8)


def bfs(puzzle: Puzzle, monitor: Monitor) -> None:
    """Ever wider beams bring the best solution down while full sweeps push the bound up."""
    search = _Search(puzzle, monitor)
    lanes = deque(search.lane(number) for number in range(_LANES))

    def work() -> None:
        while not monitor.stopped:
            lane = lanes.popleft()
            if not next(lane, False):
                return
            lanes.append(lane)

    side_by_side(work, min(monitor.threads, _LANES), monitor.cancel)
    if not (monitor.proved or monitor.stopped):
        idastar(puzzle, monitor)
        monitor.finished_by = "idastar"


class _Search:
    def __init__(self, puzzle: Puzzle, monitor: Monitor) -> None:
        self.puzzle, self.monitor = puzzle, monitor
        self.grid = _grid(puzzle.size, puzzle.goal.blank)
        self.bound = bounds.lower_bound(puzzle)
        self.words = -(-puzzle.size.cells // 8)
        self.constructed = rows.construct(puzzle)
        monitor.prove(self.bound)
        monitor.offer(self.constructed, "rows")

    def lane(self, number: int) -> Iterator[bool]:
        """A fixed series of beams, each out to beat the one before. No lane depends on another's
        timing, so more time only adds to the solutions found."""
        monitor, moves = self.monitor, len(self.constructed) - 1
        width, variation = _NARROWEST << number, 0
        while not (variation and always_shortest(self.puzzle.size)):
            scoring = scoring_for(self.puzzle.size, self.puzzle.goal.blank, variation)
            limit = min(moves - 2, 3 * self.bound + 40)
            widest = min(_WIDEST, _SWEEP_BYTES // (self._bytes_a_board + 4 * limit))
            width = min(width, widest)
            outcome, depth = self._sweep(scoring, limit, width, narrow=True)
            if outcome == FOUND:
                moves = depth
            while number == variation == 0 and not monitor.proved:
                if self._sweep(scoring, monitor.lower_bound, width, narrow=False)[0] != EXHAUSTED:
                    break
            if monitor.proved:
                monitor.stop()
            if width == widest:  # no room to widen, so judge the boards a little differently
                variation = max(variation, number) + _LANES
            width <<= _LANES
            yield True

    @property
    def _bytes_a_board(self) -> int:
        return 6 * NODE.itemsize + 16 * self.words + 32

    def _sweep(self, scoring: Scoring, limit: int, width: int, narrow: bool) -> tuple[int, int]:
        """Look for a solution of at most `limit` moves, and tell the monitor what that showed."""
        puzzle, monitor = self.puzzle, self.monitor
        space = self._space(scoring, limit, width)
        tally = np.frombuffer(monitor.new_tally(max(limit, 1)), np.int64)
        outcome, depth = sweep(self.grid, scoring, space, limit, narrow, tally, _flag(monitor))
        monitor.hold(int(tally.max() * self._bytes_a_board + 4 * tally.sum()))
        if outcome == FOUND:
            steps = [_steps(puzzle.size)[way] for way in space.ways[:depth].tolist()]
            monitor.offer(tuple(accumulate(steps, initial=puzzle.start.blank)))
        elif outcome == EXHAUSTED:
            monitor.prove(limit + 2)
        return outcome, depth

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
        space.cells[: self.puzzle.size.cells] = self.puzzle.destinations()
        front = np.argmax(space.cells[scoring.order] != scoring.order)
        space.nodes[0] = 0, 0, 0, self.bound, self.puzzle.start.blank, front, 0
        return space
