"""Drives the kernels for sizes that have no pattern tables."""

import math
import threading
from collections import deque
from collections.abc import Iterator

import numpy as np

from solver.board import Board, Size
from solver.compiled.automaton import AUTOMATON
from solver.compiled.beam.descend import FRAME, descend
from solver.compiled.beam.grid import grid_for
from solver.compiled.beam.learned.kernel import beam, bytes_a_board, space_for
from solver.compiled.beam.learned.network import network_for
from solver.compiled.beam.resources import corner_of
from solver.compiled.beam.score import Scoring, scoring_for
from solver.compiled.beam.sweep import NODE, Space, sweep
from solver.compiled.jit import Int64s
from solver.compiled.sweeps import EXHAUSTED, FOUND, path_of
from solver.methods import human
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop, side_by_side
from solver.tiles.paths import BlankPath
from solver.tiles.puzzle import TilePuzzle, lower_bound

_NARROWEST = 128
_WIDEST = 1 << 19  # a layer must be quick to make, since a stop is only heard between layers
_SWEEP_BYTES = 200_000_000
# By lane: width × bound × side for its first learned beam. The fourth then takes most of 2 s.
_FIRST_WORK = (112_000, 152_000)
_GROWTH = 6  # from one learned beam's width to the next
_PROVABLE_GAP = 12  # with more moves than this over the bound, little time is spent on a proof
_LANES = 2  # each has a thread if there is one, and holds a sweep's memory


def idastar(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    search = _Search(puzzle, stop, progress)
    side_by_side(search.depth_first, 1, stop.cancel)
    return search.result


def bfs(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    """Ever wider beams bring the best solution down while full sweeps push the bound up."""
    search = _Search(puzzle, stop, progress)
    search.breadth_first(threads)
    return search.result


class _Search:
    def __init__(self, puzzle: TilePuzzle, stop: Stop, progress: Progress) -> None:
        self.puzzle = puzzle
        self.stop = stop
        self.progress = progress
        self.grid = grid_for(puzzle.size, puzzle.goal.blank)
        self.bound = lower_bound(puzzle)
        self.corner = corner_of(puzzle)
        self.words = math.ceil(puzzle.size.cells / 8)
        self.flag = np.frombuffer(stop.flag, np.uint8)
        self.result = Result(None, self.bound)
        progress.offer(self.result)
        self._lock = threading.Lock()

    def _note(self, finding: Result) -> None:
        with self._lock:
            self.result = self.result.joined(finding)
            self.progress.offer(self.result)

    def depth_first(self) -> None:
        board = np.array(self.puzzle.destinations(), np.int8)
        automaton = AUTOMATON.get(self.stop)
        while not (self.result.proved or self.stop.requested):
            limit = self.result.lower_bound
            stack = np.zeros(limit + 1, FRAME)
            tally = self._new_tally(limit + 1)
            stack[0] = 0, self.bound, self.puzzle.start.blank, 0b1111
            self.progress.hold(automaton.nbytes + stack.nbytes)
            if descend(self.grid, automaton, board, stack, tally, self.flag):
                self._note(Result.shortest(tuple(stack["blank"].tolist())))
            elif not self.stop.requested:
                self._note(Result(None, limit + 2))

    def breadth_first(self, threads: int) -> None:
        self._note(human.construct(self.puzzle))
        constructed = self.result.path
        assert constructed
        lanes = deque(
            self._learned_lane(n, constructed) if self.corner else self._lane(n, constructed)
            for n in range(_LANES)
        )

        def work() -> None:
            while not self.stop.requested:
                lane = lanes.popleft()
                next(lane)
                if self.result.proved:
                    self.stop.request()
                lanes.append(lane)

        side_by_side(work, min(threads, _LANES), self.stop.cancel)

    def _lane(self, number: int, path: BlankPath) -> Iterator[None]:
        """A fixed series of hand-scored beams, each out to beat the one before. No lane depends on
        another's timing, so more time only adds to the solutions found."""
        width = _NARROWEST << number
        variation = 0
        while True:
            scoring = scoring_for(self.puzzle.size, self.puzzle.goal.blank, variation)
            limit = min(len(path) - 3, 3 * self.bound + 40)
            widest = self._widest(self._bytes_a_board + 4 * limit)
            width = min(width, widest)
            path = self._sweep(scoring, limit, width, narrow=True)[1] or path
            if number == variation == 0:
                self._raise_bound(width)
            if width == widest:  # no room to widen, so judge the boards a little differently
                variation = max(variation, number) + _LANES
            width <<= _LANES
            yield

    def _learned_lane(self, number: int, path: BlankPath) -> Iterator[None]:
        """The same for a board that a network covers. The second lane sees it mirrored."""
        width = _FIRST_WORK[number] // (max(self.bound, 80) * self.puzzle.size.width)
        variation = number
        while True:
            path = self._shorten(path, width, variation)
            if number == variation == 0:
                hopeful = len(path) - 1 - self.result.lower_bound <= _PROVABLE_GAP
                self._raise_bound(width if hopeful else width // _GROWTH)
            if width >= _WIDEST:
                variation += _LANES
            width = min(width * _GROWTH, _WIDEST)
            yield

    def _widest(self, bytes_a_board: int) -> int:
        return min(_WIDEST, _SWEEP_BYTES // bytes_a_board)

    def _shorten(self, path: BlankPath, width: int, variation: int) -> BlankPath:
        if not self.stop.requested:
            width = min(width, self._widest(bytes_a_board(len(self.corner), min(len(path), 400))))
            path = shorten(self.puzzle, path, width, variation, self.stop, self.progress)
            self._note(Result(path))
        return path

    def _raise_bound(self, width: int) -> None:
        """Sweep in full at ever higher limits, for as long as the layers fit."""
        scoring = scoring_for(self.puzzle.size, self.puzzle.goal.blank, 0)
        while not (self.result.proved or self.stop.requested):
            limit = self.result.lower_bound
            width = min(width, self._widest(self._bytes_a_board + 4 * limit))
            if self._sweep(scoring, limit, width, narrow=False)[0] != EXHAUSTED:
                break

    def _new_tally(self, depths: int) -> Int64s:
        return np.frombuffer(self.progress.new_tally(depths), np.int64)

    @property
    def _bytes_a_board(self) -> int:
        return 6 * NODE.itemsize + 16 * self.words + 32

    def _sweep(
        self, scoring: Scoring, limit: int, width: int, narrow: bool
    ) -> tuple[int, BlankPath | None]:
        """Look for a solution of at most `limit` moves, and note what that showed."""
        puzzle = self.puzzle
        space = self._space(scoring, limit, width)
        tally = self._new_tally(max(limit, 1))
        outcome, depth = sweep(self.grid, scoring, space, limit, narrow, tally, self.flag)
        self.progress.hold(int(tally.max() * self._bytes_a_board + 4 * tally.sum()))
        if outcome == FOUND:
            path = path_of(space.ways[:depth], puzzle.size, puzzle.start.blank)
            self._note(Result(path))
            return outcome, path
        if outcome == EXHAUSTED:
            self._note(Result(None, limit + 2))
        return outcome, None

    def _space(self, scoring: Scoring, limit: int, width: int) -> Space:
        words = np.zeros(2 * width * self.words, np.int64)
        depths = max(limit, 0) + 1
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


def shorten(
    puzzle: TilePuzzle, path: BlankPath, width: int, variation: int, stop: Stop, progress: Progress
) -> BlankPath:
    """A shorter solution than `path`, or else `path`. Odd variations see the board mirrored."""
    cells = corner_of(puzzle, mirrored=variation % 2 == 1)
    numbers = {cell: number for number, cell in enumerate(cells)}
    side = math.isqrt(len(cells))
    homes = puzzle.destinations()
    tiles = tuple(numbers[homes[cell]] for cell in cells)
    size = Size(side, side)
    bound = lower_bound(TilePuzzle(Board(*size, tiles), Board(*size, tuple(range(size.cells)))))
    limit = min(len(path) - 3, 2 * bound + 60)  # every solution has the same parity
    if limit < max(bound, 1):
        return path
    network = network_for(side, variation // 2)
    space = space_for(network, np.array(tiles, np.int8), bound, limit, width)
    tally = np.frombuffer(progress.new_tally(limit), np.int64)
    flag = np.frombuffer(stop.flag, np.uint8)
    moves = beam(grid_for(size, 0), network, space, limit, tally, flag)
    progress.hold(int(tally.max() * bytes_a_board(size.cells, 0) + 4 * tally.sum()))
    if not moves:
        return path
    return tuple(cells[at] for at in path_of(space.ways[:moves], size, tiles.index(0)))
