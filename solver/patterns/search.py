"""Shortest solutions on 4×4: drives the kernels that prune by the pattern tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

import numpy as np

from solver.methods.sweeps import EXHAUSTED, FOUND, OVERFLOWED
from solver.patterns import sweep as pattern_bfs
from solver.patterns.descend import LEVEL, Stack, descend
from solver.patterns.nodes import BATCH, NODE, PROBE
from solver.patterns.turning import turn_for
from solver.puzzle import Puzzle
from solver.puzzle.paths import BlankPath
from solver.runtime.jit import Int8s, Int64s
from solver.runtime.progress import Monitor, usable_cores
from solver.runtime.resources import KITS
from solver.runtime.threads import side_by_side

_DEEPEST = 128  # no board needs over 80 moves, but a beam may take more
_WIDEST = 1 << 16  # past a layer this large, depth-first search on every core is faster
_BEAM = 1 << 13
_SHARED_OUT = 1 << 12  # boards that IDA* starts from, once an iteration is worth sharing out
_MOST_SPARE = usable_cores()
_STEPS = (-4, 4, -1, 1)

_spare_spaces: list[pattern_bfs.Space] = []


def bfs(puzzle: Puzzle, monitor: Monitor) -> None:
    with _borrowed_space() as space:
        _Search(puzzle, monitor, space).breadth_first()


def idastar(puzzle: Puzzle, monitor: Monitor) -> None:
    with _borrowed_space() as space:
        _Search(puzzle, monitor, space).depth_first()


@contextmanager
def _borrowed_space() -> Iterator[pattern_bfs.Space]:
    """Memory is reused from board to board, since fresh pages cost more than most searches."""
    try:
        space = _spare_spaces.pop()
    except IndexError:
        space = pattern_bfs.Space(
            root=np.zeros(1, NODE),
            nodes=np.empty(2 * (3 * _WIDEST + LEVEL), NODE),
            probes=np.empty(LEVEL, PROBE),
            slots=np.empty(8 * _WIDEST, np.int32),
            histogram=np.empty(2 * _DEEPEST, np.int32),
            trail=np.empty((_DEEPEST + 3) * _WIDEST, np.int32),
            layer_starts=np.zeros(_DEEPEST + 1, np.int64),
            ways=np.empty(_DEEPEST, np.int8),
            touched=np.zeros(2, np.int64),
        )
    space.touched.fill(0)
    yield space
    if len(_spare_spaces) < _MOST_SPARE:
        _spare_spaces.append(space)  # not after an error, when another thread may still be using it


class _Search:
    def __init__(self, puzzle: Puzzle, monitor: Monitor, space: pattern_bfs.Space) -> None:
        self.turn = turn_for(puzzle.goal)
        self.tables, self.automaton = KITS[self.turn.home].get(monitor)
        self.monitor, self.space = monitor, space
        self.tally = self._new_tally()
        self.stop = np.frombuffer(monitor.stop_flag, np.uint8)
        board = self.turn.apply(puzzle.start)
        self.blank = board.index(self.turn.home)
        self.limit = pattern_bfs.plant(self.tables, space, np.array(board, np.int8), self.blank)
        self.stacks = 0

    def breadth_first(self) -> None:
        self.limit, outcome, depth = pattern_bfs.deepen(
            self.tables, self.space, self.limit, _WIDEST, self.tally, self.stop
        )
        self._report()
        if outcome == FOUND:
            self.monitor.conclude(self._path(depth))
        elif outcome == OVERFLOWED:
            self._finish_extreme_board()

    def _finish_extreme_board(self) -> None:
        """A beam gives a near-shortest solution to offer; depth-first search closes the gap."""
        self._try_narrow(_DEEPEST - 1, _BEAM)
        while not (self.monitor.proved or self.monitor.stopped):
            before = self.monitor.expanded
            self._settle_limit(_WIDEST)
            if not self.monitor.proved:
                self._try_narrow(
                    self.limit, min((self.monitor.expanded - before) // 200 + _BEAM, _WIDEST)
                )
        if self.monitor.proved and self.stacks:
            self.monitor.finished_by = "idastar"

    def depth_first(self) -> None:
        self._report()
        while not (self.monitor.proved or self.monitor.stopped):
            self._settle_limit(_SHARED_OUT if self.monitor.expanded > 10 * _SHARED_OUT else 0)

    def _sweep(self, limit: int, width: int, narrow: bool) -> tuple[int, int, int]:
        result = pattern_bfs.sweep(
            self.tables, self.space, limit, width, narrow, self.tally, self.stop
        )
        if result[0] == FOUND:
            self.monitor.offer(self._path(result[1]))
        return result

    def _try_narrow(self, limit: int, width: int) -> None:
        self._sweep(limit, width, narrow=True)

    def _settle_limit(self, width: int) -> None:
        """Find a solution within the limit or raise it, going depth-first below the first layer
        that is wider than `width`."""
        outcome, depth, count = self._sweep(self.limit, width, narrow=False)
        if outcome == OVERFLOWED:
            outcome = self._descend(depth, count)
        if outcome == EXHAUSTED and not self.monitor.stopped:
            self.limit += 2
        self._report()

    def _descend(self, depth: int, count: int) -> int:
        space = self.space
        layer = space.nodes[depth % 2 * len(space.nodes) // 2 :][:count]
        batches, limit = iter(range(0, count, BATCH)), self.limit
        found: list[tuple[int, Int8s]] = []

        def work() -> None:
            nodes, waiting = np.empty((self.limit + 1) * LEVEL, NODE), np.zeros(_DEEPEST, np.int64)
            stack = Stack(nodes, waiting, np.empty(LEVEL, PROBE))
            ways, tally = np.empty_like(space.ways), self._new_tally()
            for first in batches:
                if found or self.monitor.stopped:
                    return
                roots = layer[first : first + BATCH]
                root = descend(
                    self.tables, self.automaton, stack, roots, depth, limit, ways, tally, self.stop
                )
                if root >= 0:
                    found.append((first + root, ways))

        threads = min(self.monitor.threads, -(-count // BATCH))
        self.stacks = max(self.stacks, threads)
        side_by_side(work, threads, self.monitor.cancel)
        if not found:
            return EXHAUSTED
        index, space.ways[:] = found[0]
        pattern_bfs.retrace(space, depth, index)
        self.monitor.offer(self._path(self.limit))
        return FOUND

    def _new_tally(self) -> Int64s:
        return np.frombuffer(self.monitor.new_tally(_DEEPEST), np.int64)

    def _path(self, moves: int) -> BlankPath:
        steps = [_STEPS[way] for way in self.space.ways[:moves].tolist()]
        return tuple([self.turn.sources[cell] for cell in accumulate(steps, initial=self.blank)])

    def _report(self) -> None:
        layer, trail = self.space.touched.tolist()
        nodes = 2 * layer + self.stacks * self.limit * LEVEL
        self.monitor.hold(self.tables.bits.nbytes + nodes * NODE.itemsize + 4 * (trail + 6 * layer))
        self.monitor.prove(self.limit)
