"""Shortest solutions on 12 to 16 cells: drives the kernels that prune by the pattern tables."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from solver.compiled.automaton import AUTOMATON
from solver.compiled.jit import Int8s, Int64s, passed_often
from solver.compiled.patterns.descend import PER_DEPTH, Stack, descend
from solver.compiled.patterns.nodes import BATCH, NODE, PROBE
from solver.compiled.patterns.resources import tables_for
from solver.compiled.patterns.sweep import Space, deepen, plant, retrace, sweep
from solver.compiled.sweeps import EXHAUSTED, FOUND, OVERFLOWED, path_of
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop, side_by_side, usable_cores
from solver.tiles.paths import BlankPath
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.turns import turn_for

_DEEPEST = 160  # no board needs over 140 moves, but a beam may take more
_WIDEST = 1 << 16  # past a layer this large, depth-first search on every core is faster
_BEAM = 1 << 13
_LAST_BEAM = 1 << 10  # narrow enough to take only a few milliseconds
_SHARED_OUT = 1 << 12  # boards that IDA* starts from, once an iteration is worth sharing out
_MOST_SPARE = usable_cores()

_spare_spaces: list[Space] = []


def bfs(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    with _borrowed_space() as space:
        search = _Search(puzzle, stop, progress, threads, space)
        return search.with_a_solution(search.breadth_first())


def idastar(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    with _borrowed_space() as space:
        search = _Search(puzzle, stop, progress, threads, space)
        return search.with_a_solution(search.depth_first())


@contextmanager
def _borrowed_space() -> Iterator[Space]:
    """Memory is reused from board to board, since fresh pages cost more than most searches."""
    try:
        space = _spare_spaces.pop()
    except IndexError:
        space = Space(
            root=np.zeros(1, NODE),
            nodes=np.empty(2 * (3 * _WIDEST + PER_DEPTH), NODE),
            probes=np.empty(PER_DEPTH, PROBE),
            slots=np.empty(8 * _WIDEST, np.int32),
            histogram=np.empty(2 * _DEEPEST, np.int32),
            trail=np.empty((_DEEPEST + 3) * _WIDEST, np.int32),
            layer_starts=np.zeros(_DEEPEST + 1, np.int64),
            ways=np.empty(_DEEPEST, np.int8),
            largest_layer=np.zeros(1, np.int64),
            longest_trail=np.zeros(1, np.int64),
        )
        space = passed_often(space)
    space.largest_layer[0] = space.longest_trail[0] = 0
    yield space
    if len(_spare_spaces) < _MOST_SPARE:
        _spare_spaces.append(space)  # not after an error, when another thread may still be using it


class _Search:
    def __init__(
        self, puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int, space: Space
    ) -> None:
        self.stop = stop
        self.progress = progress
        self.threads = threads
        self.space = space
        self.turn = turn_for(puzzle.goal)
        self.tables = tables_for(puzzle).get(stop)
        self.tally = self._new_tally()
        self.flag = np.frombuffer(stop.flag, np.uint8)
        board = self.turn.apply(puzzle.start)
        self.blank = board.index(self.tables.home)
        self.limit = plant(self.tables, space, np.array(board, np.int8), self.blank)
        self.result = Result(None)
        self.stacks = 0

    def breadth_first(self) -> Result:
        self.limit, outcome, depth = deepen(
            self.tables, self.space, self.limit, _WIDEST, self.tally, self.flag
        )
        self._note(self._path(depth) if outcome == FOUND else None)
        return self._finish_extreme_board() if outcome == OVERFLOWED else self.result

    def _finish_extreme_board(self) -> Result:
        """A beam gives a near-shortest solution to offer; depth-first search closes the gap."""
        self._sweep(_DEEPEST - 1, _BEAM, narrow=True)
        while not (self.result.proved or self.stop.requested):
            before = self.progress.expanded
            self._settle_limit(_WIDEST)
            if not self.result.proved:
                width = min((self.progress.expanded - before) // 200 + _BEAM, _WIDEST)
                self._sweep(self.limit, width, narrow=True)
        handed_over = self.result.proved and self.stacks
        return self.result._replace(finished_by="idastar" if handed_over else None)

    def depth_first(self) -> Result:
        self._note()
        while not (self.result.proved or self.stop.requested):
            self._settle_limit(_SHARED_OUT if self.progress.expanded > 10 * _SHARED_OUT else 0)
        return self.result

    def with_a_solution(self, result: Result) -> Result:
        """If time ran out before any solution, one narrow beam finds a good one. Waiting until
        then costs nothing on the boards that finish."""
        if result.path or self.stop.cancelled:
            return result
        self.flag = np.zeros_like(self.flag)
        self._sweep(_DEEPEST - 1, _LAST_BEAM, narrow=True)
        return self.result._replace(finished_by="bfs") if self.result.path else result

    def _sweep(self, limit: int, width: int, narrow: bool) -> tuple[int, int, int]:
        outcome, depth, count = sweep(
            self.tables, self.space, limit, width, narrow, self.tally, self.flag
        )
        if outcome == FOUND:
            self._note(self._path(depth))
        return outcome, depth, count

    def _settle_limit(self, width: int) -> None:
        """Find a solution within the limit or raise it, going depth-first below the first layer
        that is wider than `width`."""
        outcome, depth, count = self._sweep(self.limit, width, narrow=False)
        if outcome == OVERFLOWED:
            outcome = self._descend(depth, count)
        if outcome == EXHAUSTED and not self.stop.requested:
            self.limit += 2
        self._note()

    def _descend(self, depth: int, count: int) -> int:
        space = self.space
        layer = space.nodes[depth % 2 * len(space.nodes) // 2 :][:count]
        batches = iter(range(0, count, BATCH))
        limit = self.limit
        automaton = AUTOMATON.get(self.stop)
        found: list[tuple[int, Int8s]] = []

        def work() -> None:
            nodes = np.empty((self.limit + 1) * PER_DEPTH, NODE)
            waiting = np.zeros(_DEEPEST, np.int64)
            stack = Stack(nodes, waiting, np.empty(PER_DEPTH, PROBE))
            ways = np.empty_like(space.ways)
            tally = self._new_tally()
            for first in batches:
                if found or self.stop.requested:
                    return
                roots = layer[first : first + BATCH]
                root = descend(
                    self.tables, automaton, stack, roots, depth, limit, ways, tally, self.flag
                )
                if root >= 0:
                    found.append((first + root, ways))

        threads = min(self.threads, math.ceil(count / BATCH))
        self.stacks = max(self.stacks, threads)
        side_by_side(work, threads, self.stop.cancel)
        if not found:
            return EXHAUSTED
        index, space.ways[:] = found[0]
        retrace(space, depth, index)
        self._note(self._path(self.limit))
        return FOUND

    def _new_tally(self) -> Int64s:
        return np.frombuffer(self.progress.new_tally(_DEEPEST), np.int64)

    def _path(self, moves: int) -> BlankPath:
        turned = path_of(self.space.ways[:moves], self.turn.layout.shape, self.blank)
        return tuple([self.turn.sources[cell] for cell in turned])

    def _note(self, path: BlankPath | None = None) -> None:
        """Take in the limit reached, and a solution if there is a new one."""
        layer = int(self.space.largest_layer[0])
        trail = int(self.space.longest_trail[0])
        nodes = (2 * layer + self.stacks * self.limit * PER_DEPTH) * NODE.itemsize
        self.progress.hold(self.tables.bits.nbytes + nodes + 4 * (trail + 6 * layer))
        self.result = self.result.joined(Result(path, self.limit))
        self.progress.offer(self.result)
