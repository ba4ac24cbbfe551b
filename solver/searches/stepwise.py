"""Breadth-first search one board at a time, with its working laid out for a lesson."""

from collections import deque
from dataclasses import dataclass, field

from solver.board import neighbours
from solver.puzzle import Puzzle, cantor
from solver.puzzle.paths import BlankPath

Tiles = tuple[int, ...]


@dataclass(slots=True)
class Walk:
    """Boards are known by their Cantor ranks."""

    puzzle: Puzzle
    parents: dict[int, int] = field(default_factory=dict)  # the visited set, with the way back
    layers: list[list[int]] = field(default_factory=list)
    queue: deque[int] = field(default_factory=deque)
    examined: int = 0
    repeats: int = 0
    depth: int = 0  # of the board last examined
    current: int | None = None
    children: list[tuple[int, bool]] = field(default_factory=list)  # and whether each was new
    found: int | None = None

    def __post_init__(self) -> None:
        root = cantor.rank(self.puzzle.start.tiles)
        self.parents[root] = root
        self.layers.append([root])
        self.queue.append(root)
        if self.puzzle.start == self.puzzle.goal:
            self.found = root

    def tiles(self, rank: int) -> Tiles:
        return cantor.unrank(rank, self.puzzle.size.cells)

    def step(self) -> None:
        """Examine the board at the front of the queue."""
        if self.found is not None:
            return
        if self.current == self.layers[self.depth][-1]:
            self.depth += 1
        if self.depth + 1 == len(self.layers):
            self.layers.append([])
        self.current, self.children = self.queue.popleft(), []
        self.examined += 1
        tiles = self.tiles(self.current)
        blank = tiles.index(0)
        for cell in neighbours(self.puzzle.size)[blank]:
            child = list(tiles)
            child[blank], child[cell] = child[cell], 0
            rank = cantor.rank(child)
            self.children.append((rank, rank not in self.parents))
            if rank in self.parents:
                self.repeats += 1
                continue
            self.parents[rank] = self.current
            self.layers[-1].append(rank)
            self.queue.append(rank)
            if tuple(child) == self.puzzle.goal.tiles:
                self.found = rank

    def lineage(self, rank: int) -> list[int]:
        """The boards from the start to this one."""
        line = [rank]
        while self.parents[line[-1]] != line[-1]:
            line.append(self.parents[line[-1]])
        return line[::-1]

    def path(self) -> BlankPath | None:
        if self.found is None:
            return None
        return tuple(self.tiles(rank).index(0) for rank in self.lineage(self.found))
