"""The compiled twin of `solver/trays/bfs.py`: every position, the nearest first.

Work is done in slices of a few milliseconds, and the caller may stop or do other work between them.
"""

from array import array
from collections import deque
from collections.abc import Iterator
from typing import Self

import numpy as np

from solver.bfs import MEMORY_LIMIT
from solver.compiled.jit import Int64s, passed_often
from solver.compiled.trays import kernels
from solver.compiled.trays.kernels import COUNT, DEPTH, HEAD, LAYER_END, Store, Tables
from solver.compiled.trays.packing import Packing, packing_of
from solver.runtime.progress import Progress
from solver.trays.rules import ANY_DISTANCE, Position, rules_of
from solver.trays.tray import Tray

Moves = list[tuple[int, int]]  # the place that each leaves, and the one that it reaches

SLICE = 120_000  # words of the children that are made at once
_FIRST_SLOTS = 1 << 16
_FEW_NODES = 1 << 17
_NONE = np.zeros(4, np.int64)
_NOWHERE = passed_often(Store(_NONE, np.zeros(4, np.int32), _NONE, _NONE))


class BreadthFirstStore:
    """A search from some roots. As a context, it gives its memory back at the end."""

    def __init__(self, packing: Packing, tables: Tables, roots: Int64s, progress: Progress) -> None:
        self.solution: Moves | None = None
        self._packing = packing
        self._tables = tables
        self._progress = progress
        self._scratch = packing.new_scratch()
        self._stride = packing.words + 1
        self._margin = tables.most_children + kernels.BATCH  # for children not yet looked up
        nodes = np.empty((len(roots) + _FEW_NODES + self._margin) * self._stride, np.int64)
        nodes[: roots.size] = roots.ravel()
        slots = np.zeros(max(_FIRST_SLOTS, 4 << len(roots).bit_length()), np.int32)
        self.store = Store(nodes, slots, np.zeros(4, np.int64), np.zeros(256, np.int64))
        count = kernels.enter(self.store, packing.words, 0, len(roots), 0)
        self.store.state[COUNT] = self.store.state[LAYER_END] = count

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store = _NOWHERE
        self._progress.release(self)

    @property
    def count(self) -> int:
        return int(self.store.state[COUNT])

    @property
    def size(self) -> int:
        """The bytes that it holds."""
        return 8 * self._stride * self.count + self.store.slots.nbytes

    @property
    def nodes(self) -> Int64s:
        return self.store.nodes[: self.count * self._stride].reshape(-1, self._stride)

    @property
    def by_depth(self) -> "array[int]":
        """How many nodes have been examined at each depth."""
        return array("q", self.store.by_depth[: self.store.state[DEPTH] + 1].tobytes())

    @property
    def is_finished(self) -> bool:
        """Whether it has examined every position that it can reach."""
        return int(self.store.state[HEAD]) == self.count

    def run(
        self,
        memory: int,
        most: int = kernels.MOST_NODES,
        seeks: bool = True,
        within: Store = _NOWHERE,
    ) -> Iterator[None]:
        """Search until the ledger has `memory` bytes, or it has `most` nodes. If it `seeks` the
        goal, it ends there, with a `solution`. It keeps to the positions of `within`, if given."""
        most = min(most, kernels.MOST_NODES - self._margin)
        while True:
            store = self.store
            room = min(len(store.slots) * 5 // 8, len(store.nodes) // self._stride - self._margin)
            work = SLICE // self._stride
            found = kernels.advance(
                self._tables, store, within, self._scratch, min(most, room), work, seeks
            )
            count = self.count
            held = self._progress.hold(self.size, self)
            if found >= 0:
                self.solution = self._moves_to(found)
                return
            to_grow = store.slots.nbytes if count >= len(store.slots) * 5 // 8 else 0
            if self.is_finished or count >= most or held + to_grow >= memory:
                return
            del store  # or it would keep the old table while the new one is filled
            yield
            yield from self._grow(most, memory)

    def _grow(self, most: int, memory: int) -> Iterator[None]:
        """Make room wherever it has run out."""
        count = self.count
        if self.store.state[DEPTH] + 1 == len(self.store.by_depth):
            longer = np.pad(self.store.by_depth, (0, len(self.store.by_depth)))
            self.store = self.store._replace(by_depth=longer)
        if count + self._margin >= len(self.store.nodes) // self._stride:
            # All that it could need, once. Pages that are never written take no memory.
            rows = min(most, memory // (8 * self._stride)) + SLICE + 2 * self._margin
            nodes = np.empty(max(rows, 2 * count) * self._stride, np.int64)
            nodes[: count * self._stride] = self.nodes.ravel()
            self.store = self.store._replace(nodes=nodes)
        if count >= (slots := len(self.store.slots)) * 5 // 8:
            slots *= 4 if slots < 1 << 20 else 2
            self.store = self.store._replace(slots=np.zeros(slots, np.int32))
            for first in range(0, count, SLICE):
                last = min(first + SLICE, count)
                kernels.enter(self.store, self._packing.words, first, last, first)
                yield

    def _moves_to(self, index: int) -> Moves:
        links = []
        link_at = self.store.nodes[self._stride - 1 :: self._stride].item
        while (link := link_at(index)) != kernels.ROOT:
            links.append(link)
            index = link >> kernels.PARENT_SHIFT
        return self._packing.moves_of(links[::-1])


class Distances:
    """The twin of `solver.trays.bfs.Distances`."""

    def __init__(self, tray: Tray, most: int) -> None:
        rules = rules_of(tray)
        packing = self._packing = packing_of(rules, tray, ANY_DISTANCE)
        tables = packing.plain_tables
        root = np.array([packing.node_of(map(rules.place_of, tray.pieces))], np.int64)
        reached = BreadthFirstStore(packing, tables, root, Progress())
        deque(reached.run(MEMORY_LIMIT, most + 1, seeks=False), maxlen=0)  # runs it to the end
        masks, wanted = tables.goal.reshape(-1, 2).T
        is_solved = ((reached.nodes[:, :-1] & masks) == wanted).all(axis=1)
        solved = reached.nodes[is_solved & (reached.count <= most) & packing.has_reachable_homes]
        solved[:, -1] = kernels.ROOT
        self._back = BreadthFirstStore(packing, tables, solved, Progress())
        deque(self._back.run(MEMORY_LIMIT, seeks=False), maxlen=0)

    def __len__(self) -> int:
        return self._back.count

    @property
    def farthest(self) -> int:
        return len(self._back.by_depth) - 1 if self._back.count else -1

    def positions(self) -> list[Position]:
        return self._packing.positions_of(self._back.nodes)

    def at(self, distance: int) -> list[Position]:
        sizes = self._back.by_depth
        first = sum(sizes[:distance])
        return self._packing.positions_of(self._back.nodes[first : sum(sizes[: distance + 1])])
