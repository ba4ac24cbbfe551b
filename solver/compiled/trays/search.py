"""Solves a tray: exactly if that fits, and otherwise as well as it can in the time.

The exact search has the first moment to itself, which is enough for most trays. After that, ever
wider beams look for some solution beside it, on other threads or by taking turns.
"""

import threading
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from functools import cached_property
from itertools import chain, count, cycle, islice, takewhile

import numpy as np

from solver.bfs import MEMORY_LIMIT
from solver.compiled.trays.beam import STRAIGHT_HOME, Taste, beam, shortened, tastes_for
from solver.compiled.trays.exact import BreadthFirstStore, Moves
from solver.compiled.trays.packing import packing_of
from solver.errors import LimitError, UnsolvableError
from solver.language import tr
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop, side_by_side
from solver.trays.bfs import UNSOLVABLE
from solver.trays.puzzle import TrayPuzzle
from solver.trays.rules import ONE_CELL
from solver.wording import memory

Work = Generator[None, None, None]  # it pauses every few milliseconds

_HEAD_START = 16  # slices of work that the exact search does alone
_EXACT_SHARE = 0.85  # of the memory
_BEAMS_WAIT_ABOVE = 0.9  # of the memory
_MOST_THREADS = 4
_FIRST_WIDTH = 100
_FIRST_NEIGHBOURHOOD = 30_000  # positions round a solution, among which a shorter one is sought
_WAIT = 0.005  # seconds


def search(puzzle: TrayPuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    try:
        return _TraySearch(puzzle, stop, progress).run(min(threads, _MOST_THREADS))
    except MemoryError:  # this computer has less than the limit to give
        if progress.so_far.path:
            return progress.so_far
        raise LimitError(memory(progress.peak_bytes)) from None


class _TraySearch:
    def __init__(self, puzzle: TrayPuzzle, stop: Stop, progress: Progress) -> None:
        rules = puzzle.rules
        self._puzzle = puzzle
        self._stop = stop
        self._progress = progress
        self._packing = packing_of(rules, puzzle.start, puzzle.metric)
        self._standing = [rules.place_of(piece) for piece in puzzle.start.pieces]
        self._root = self._packing.node_of(self._standing)
        self._best: Moves = []
        self._lock = threading.Lock()
        self._is_abandoned = False

    @property
    def _is_over(self) -> bool:
        progress = self._progress
        is_told = self._stop.requested or self._is_abandoned
        return is_told or progress.so_far.proved or progress.has_enough

    @cached_property
    def _openness(self) -> int:
        """About how many times more moves a position has than one of Klotski's."""
        return max(len(self._puzzle.start.gaps) ** 2 // 16, 1)

    def run(self, threads: int) -> Result:
        if not self._packing.has_reachable_homes:
            raise UnsolvableError(tr(UNSOLVABLE))
        with closing(self._exactly()) as exact:
            self._take_turns(islice(exact, _HEAD_START))
            if not self._is_over:
                self._run_with_beams(exact, threads)
        if not (self._is_over or self._progress.so_far.path):
            raise LimitError(memory(MEMORY_LIMIT))
        return self._progress.so_far

    def _run_with_beams(self, exact: Work, threads: int) -> None:
        self._offer(None, self._plain_bound())
        first = max(_FIRST_WIDTH // self._openness, 4)
        widest = MEMORY_LIMIT // (100 * (self._packing.words + 1))
        widths = takewhile(widest.__ge__, (first << doublings for doublings in count()))
        planned = list(zip(widths, cycle(tastes_for(self._packing))))
        if self._openness > 1 and len(self._packing.homes) > 1:
            planned.insert(0, (first, STRAIGHT_HOME))  # with room to spare, novelty only wanders
        beams = iter(planned)  # the threads share it, which is safe for a list's iterator
        with ExitStack() as stack:
            improvers = [stack.enter_context(closing(self._improve(beams))) for _ in range(threads)]
            if threads == 1:
                self._take_turns(exact, improvers[0])
                return
            lanes: list[Iterator[None]] = [*improvers[1:], chain(exact, improvers[0])]
            running = threading.Semaphore(0)

            def work() -> None:
                try:
                    self._take_turns(lanes.pop())
                finally:
                    running.release()

            try:
                side_by_side(work, threads, self._abandon)
            finally:
                for _ in range(threads):  # a generator cannot be closed while it runs
                    running.acquire()

    def _abandon(self) -> None:
        self._is_abandoned = True

    def _take_turns(self, *works: Iterator[None]) -> None:
        """Give each an equal share of this thread, until all have ended or the search is over."""
        spent = dict.fromkeys(works, 0.0)
        while spent and not self._is_over:
            work = min(spent, key=spent.__getitem__)
            began = time.perf_counter()
            if next(work, True):
                del spent[work]
            else:
                spent[work] += time.perf_counter() - began

    def _offer(self, moves: Moves | None, bound: int = 0) -> None:
        path = self._packing.path_of(self._standing, moves) if moves else None
        with self._lock:
            self._progress.offer(Result(path, bound))
            if moves and (not self._best or len(moves) < len(self._best)):
                self._best = moves

    def _exactly(self) -> Work:
        packing = self._packing
        limit = int(_EXACT_SHARE * MEMORY_LIMIT)
        root = np.array([self._root], np.int64)
        with BreadthFirstStore(packing, packing.tables, root, self._progress) as bfs:
            tally = self._progress.new_tally()
            while True:
                for _ in bfs.run(limit):
                    tally[:] = bfs.by_depth
                    self._offer(None, bound=len(tally))
                    yield
                tally[:] = bfs.by_depth
                self._offer(bfs.solution, bound=len(tally))
                if bfs.is_finished and not bfs.solution:
                    raise UnsolvableError(tr(UNSOLVABLE))
                if bfs.solution or 2 * bfs.size > limit:
                    return
                # Other searches have most of the memory, and may give it back.
                while self._progress.held + bfs.size >= limit:
                    time.sleep(_WAIT)
                    yield

    def _plain_bound(self) -> int:
        """Each empty home needs a move. Where a move is one cell, each cell on the way does."""
        packing = self._packing
        homes = set(packing.homes)
        counts = ((len(homes.intersection(group)), n) for group, (_, n) in packing.groups.items())
        is_by_cells = self._puzzle.metric == ONE_CELL or len(self._puzzle.start.gaps) == 1
        if is_by_cells and all(named in (0, pieces) for named, pieces in counts):
            return self._distance()
        return len(homes.difference(self._standing))

    def _distance(self) -> int:
        packing = self._packing
        return sum(packing.distances_home[packing.numbers[place]] for place in self._standing)

    def _improve(self, beams: Iterator[tuple[int, Taste]]) -> Work:
        """Run the next of the beams that the threads share, and then the next."""
        packing = self._packing
        for width, taste in beams:
            while self._progress.held > _BEAMS_WAIT_ABOVE * MEMORY_LIMIT:
                time.sleep(_WAIT)  # or each beam in turn would be given up at once
                yield
            # A beam that wanders far is given up for the next, which is wider.
            deepest = (
                3 * len(self._best) + 50 if self._best else 300 + 5 * self._distance() + width // 4
            )
            found = yield from beam(
                packing, self._root, taste, width, deepest, MEMORY_LIMIT, self._progress
            )
            if found:
                yield from self._shorten(found, _FIRST_NEIGHBOURHOOD // self._openness, 20 * width)

    def _shorten(self, moves: Moves, first: int, second: int) -> Work:
        """Shorten a beam's solution within a small neighbourhood of it and of the best one, offer
        it, and go on within a second if that is larger."""
        try:
            for most in (first, second) if second > first else (first,):
                while True:
                    known = (self._packing.nodes_along(self._root, m) for m in (moves, self._best))
                    seeds = np.concatenate(list(known))
                    shorter = yield from shortened(
                        self._packing, seeds, most + len(seeds), MEMORY_LIMIT, self._progress
                    )
                    gain = len(moves) - len(shorter or moves)
                    moves = shorter or moves
                    if 20 * gain <= len(moves):
                        break
                self._offer(moves)
        finally:  # the time may have run out
            self._offer(moves)
