"""The fewest slides on a 4×4 whose goal has the blank in a corner: drives the kernels."""

from itertools import pairwise

import numpy as np

from solver.compiled.jit import Int64Rows, Int64s
from solver.compiled.slides import walking
from solver.compiled.slides.groups import distance
from solver.compiled.slides.resources import TABLES
from solver.compiled.slides.tables import COLOURINGS, MIRROR, sequence_of
from solver.compiled.slides.walking import (
    BATCH,
    DEEPEST,
    PER_DEPTH,
    PLACES_A_WORD,
    TRAIL_WORDS,
    Walk,
)
from solver.compiled.sweeps import EXHAUSTED, FOUND, OVERFLOWED
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop, side_by_side
from solver.tiles.paths import SLIDES_METRIC, path_through
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.turns import FIFTEEN, turn_for

_AXES = _ROW, _COLUMN = 0, 1  # that a slide goes along
_WIDEST = 1 << 10  # past a layer this large, the rest is shared out and searched depth-first
_WIDEST_BEAM = 1 << 16
_LAST_BEAM = 1 << 12
_SLOW = 2_000_000  # groups examined before it is worth finding a solution to offer
_NARROW_SHARE = 200  # a narrow sweep's width is this fraction of the work so far


def search(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    return _Search(puzzle, stop, progress, threads).run()


class _Search:
    def __init__(self, puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> None:
        self.stop = stop
        self.progress = progress
        self.threads = threads
        self.turn = turn_for(puzzle.goal)
        self.tables = TABLES.get(stop)
        self.board = self.turn.apply(puzzle.start)
        self.flag = np.frombuffer(stop.flag, np.uint8)
        self.tallies = [self._new_tally() for _ in range(threads)]
        self.roots = {(first, last): self._root(first, last) for first in _AXES for last in _AXES}
        self.result = Result(None, lower_bound=1, metric=SLIDES_METRIC)
        self.went_deep = False

    def run(self) -> Result:
        """Try each number of slides in turn. It settles the last slide's axis by the first's."""
        while not (self.result.proved or self.stop.requested):
            steps = self.result.lower_bound - 1
            width = self.progress.expanded // _NARROW_SHARE
            if self.progress.expanded > _SLOW:
                self._offer(min(width // 4, _WIDEST_BEAM))
            for axis in _AXES if width > BATCH else ():
                self._sweep(axis, steps, min(width, _WIDEST_BEAM), narrow=True)
            for axis in _AXES:
                self._settle(axis, steps)
            if not (self.result.proved or self.stop.requested):
                self._note(self.result._replace(lower_bound=steps + 2))
        if not (self.result.proved or self.result.path or self.stop.cancelled):
            self.flag = np.zeros_like(self.flag)  # time is up, but this takes only a moment
            self._offer(_LAST_BEAM)
        by_depth_first = self.went_deep and self.result.proved
        return self.result._replace(finished_by="idastar" if by_depth_first else None)

    def _views(self, last: int) -> list[int]:
        """The table of each. In the mirror, a row is a column."""
        return [
            2 * number + (last ^ mirrored)
            for number in range(len(COLOURINGS))
            for mirrored in (0, 1)
        ]

    def _root(self, first: int, last: int) -> list[int]:
        tiles = self.board if first == _ROW else [self.board[cell] for cell in MIRROR]
        line, place = divmod(tiles.index(0), 4)
        named = tiles, [MIRROR[home] for home in tiles]
        sequences = [sequence_of(colouring, homes) for colouring in COLOURINGS for homes in named]
        words = [
            each
            | (distance(self.tables, table, each, line, first ^ last) << walking.DISTANCE_SHIFT)
            for each, table in zip(sequences, self._views(last), strict=True)
        ]
        return [*words, (place << 2) | line, 0]

    def _walk(self, axis: int, steps: int, tally: Int64s) -> Walk:
        views = np.array(self._views(axis ^ (steps & 1)), np.int64)
        slots, positions = np.empty((2, 4 * BATCH), np.int64)
        children = np.empty((4 * BATCH, len(views)), np.int64)
        return Walk(self.tables, views, steps, slots, positions, children, tally, self.flag)

    def _sweep(self, axis: int, steps: int, width: int, narrow: bool) -> tuple[int, int, Int64Rows]:
        root = self.roots[axis, axis ^ (steps & 1)]
        bound = max(root[:-TRAIL_WORDS]) >> walking.DISTANCE_SHIFT
        layer, new = np.empty((2, 3 * width + 1, len(root)), np.int64)
        layer[0] = root
        outcome = EXHAUSTED
        depth = 0
        count = 0
        if bound == 0:
            outcome = FOUND
        elif bound <= steps and not self.result.proved:
            walk = self._walk(axis, steps, self.tallies[0])
            histogram = np.empty(40 * len(root), np.int32)
            outcome, depth, count = walking.sweep(walk, layer, new, histogram, width, narrow)
            self.progress.hold(self.tables.bits.nbytes + 2 * layer.nbytes)
        if outcome == FOUND:
            self._found(axis, depth, layer[0])
        return outcome, depth, layer[:count]

    def _offer(self, width: int) -> None:
        for axis in _AXES:
            for steps in (DEEPEST - 1, DEEPEST):
                self._sweep(axis, steps, width, narrow=True)

    def _settle(self, axis: int, steps: int) -> None:
        """Find a walk of that many steps, if there is one."""
        outcome, depth, layer = self._sweep(axis, steps, _WIDEST, narrow=False)
        if outcome != OVERFLOWED:
            return
        batches = iter(range(0, len(layer), BATCH))
        tallies = iter(self.tallies)
        found: list[Int64s] = []

        def work() -> None:
            walk = self._walk(axis, steps, next(tallies))
            stack = np.empty(((steps + 1) * PER_DEPTH, layer.shape[1]), np.int64)
            for first in batches:
                roots = layer[first : first + BATCH]
                waiting = np.zeros(steps + 2, np.int64)
                if found or self.stop.requested:
                    return
                if walking.descend(walk, roots, depth, stack, waiting):
                    found.append(stack[0])

        self.went_deep = True
        side_by_side(work, self.threads, self.stop.cancel)
        if found:
            self._found(axis, steps, found[0])

    def _found(self, axis: int, steps: int, node: Int64s) -> None:
        trail = int(node[-2]) | (int(node[-1]) << (2 * PLACES_A_WORD))
        places = [*((trail >> (2 * back)) & 3 for back in range(steps, -1, -1)), 0]
        stops = [self.board.index(0)]
        for number, (line, place) in enumerate(pairwise(places)):
            along_row = (axis + number) % 2 == _ROW
            stops.append(4 * line + place if along_row else 4 * place + line)
        cells = path_through([self.turn.sources[cell] for cell in stops], FIFTEEN)
        self._note(Result(cells, metric=SLIDES_METRIC))

    def _note(self, result: Result) -> None:
        self.result = self.result.joined(result)
        self.progress.offer(self.result)

    def _new_tally(self) -> Int64s:
        return np.frombuffer(self.progress.new_tally(DEEPEST + 1), np.int64)
