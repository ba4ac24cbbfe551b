"""The bound for `solver.pruned_bfs`: pattern tables that numpy can build in under a second.

A *pattern* is five of the tiles. Its table gives the fewest moves that those five must make to get
home, if all other tiles move for nothing. No move is counted in two tables, so their sum is a bound
(Korf and Felner). A *placement* is the cells of a pattern's tiles, at four bits each, and it is the
index into the table.
"""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from solver.board import Size, neighbours
from solver.runtime import cache
from solver.tiles.turns import FIFTEEN, Layout

Numbers = NDArray[np.int64]
CellSets = NDArray[np.uint16]  # each has a bit for every cell

_TILES = 5  # in a pattern
_PLACEMENTS = 16**_TILES
_UNSEEN = 255


class SmallTables:
    """A board's *places* are its patterns' placements, end to end in one number.

    If the goal is its own mirror image, a board's mirror image is just as far from it. The board
    then has two *views*, each with its own places, and the higher of their bounds is taken.
    """

    def __init__(self, layout: Layout, on_build: Callable[[float], None]) -> None:
        patterns = patterns_of(layout)
        self._tables = []
        for number, pattern in enumerate(patterns):
            self._tables.append(_load(pattern, layout, number / len(patterns), on_build))
        self.nbytes = sum(table.nbytes for table in self._tables)
        shifts = np.zeros(layout.shape.cells, np.int64)
        shifts[[*chain(*patterns)]] = 4 * np.arange(layout.shape.cells - 1)
        self._views = [np.arange(layout.shape.cells)]  # by cell, or by tile: its image
        if layout.mirror:
            self._views.append(np.array(layout.mirror))
        self._shifts = [shifts[view] for view in self._views]  # by tile: where its cell is written
        self._home = layout.home

    def places_of(self, tiles: Sequence[int]) -> Numbers:
        """One row for each view, and one column, for this board."""
        places = np.zeros((len(self._views), 1), np.int64)
        for row, view, shifts in zip(places, self._views, self._shifts, strict=True):
            for cell, tile in enumerate(tiles):
                if tile != self._home:
                    row |= view[cell] << shifts[tile]
        return places

    def move(self, places: Numbers, tiles: Numbers, sources: Numbers, targets: Numbers) -> None:
        """Move one tile on each board."""
        for row, view, shifts in zip(places, self._views, self._shifts, strict=True):
            row ^= (view[sources] ^ view[targets]) << shifts[tiles]

    def bounds(self, places: Numbers) -> NDArray[np.uint8]:
        sums = np.zeros(places.shape, np.uint8)
        for number, table in enumerate(self._tables):
            placements = (places >> (4 * _TILES * number)) & (_PLACEMENTS - 1)
            sums += table[placements]
        highest: NDArray[np.uint8] = sums.max(axis=0)
        return highest


def patterns_of(layout: Layout) -> list[list[int]]:
    """Tiles whose homes are close get in each other's way most, so they share a pattern."""
    if layout.shape == FIFTEEN:
        patterns = [[1, 2, 3, 6, 7], [4, 5, 8, 9, 12], [10, 11, 13, 14, 15]]
        return [[0 if tile == layout.home else tile for tile in each] for each in patterns]
    tiles = [tile for tile in range(layout.shape.cells) if tile != layout.home]
    return [tiles[first : first + _TILES] for first in range(0, len(tiles), _TILES)]


def _load(
    pattern: list[int], layout: Layout, done: float, on_build: Callable[[float], None]
) -> NDArray[np.uint8]:
    width, height = layout.shape
    name = f"small-{width}x{height}-{layout.home}-{''.join(f'{tile:x}' for tile in pattern)}"
    if stored := cache.load(name):
        return np.frombuffer(stored, np.uint8)
    on_build(done)
    table = build(pattern, layout)
    cache.try_to_store(name, table.data)
    return table


def build(pattern: Sequence[int], layout: Layout) -> NDArray[np.uint8]:
    """Breadth-first from the goal. Each placement comes with the cells that the blank may be in."""
    table = np.full(16 ** len(pattern), _UNSEEN, np.uint8)
    seen = np.zeros(len(table), np.uint16)
    placements = np.array([sum(home << (4 * k) for k, home in enumerate(pattern))])
    blanks = np.array([1 << layout.home], np.uint16)
    distance = 0
    while len(placements):
        # For each of the pattern's tiles: its cell in every placement, as a set of one.
        tiles = [
            (1 << ((placements >> (4 * k)) & 15)).astype(np.uint16) for k in range(len(pattern))
        ]
        blanks = _flooded(blanks, ~np.bitwise_or.reduce(tiles), layout.shape)
        seen[placements] |= blanks
        table[placements] = np.minimum(table[placements], distance)
        reached = np.zeros_like(seen)
        for k, cells in enumerate(tiles):
            for step, targets in _steps(cells, layout.shape).items():
                movable = np.flatnonzero((targets & blanks) != 0)
                moved = placements[movable] + (step << (4 * k))
                reached[moved] |= cells[movable]  # the blank is now where the tile was
        reached &= ~seen
        placements = np.flatnonzero(reached != 0)
        blanks = reached[placements]
        distance += 1
    return table


def _steps(cells: CellSets, shape: Size) -> dict[int, CellSets]:
    """By what a step adds to a cell's number: where that step leads from those cells."""
    steps = {}
    for step in (-shape.width, shape.width, -1, 1):
        allowed = sum(
            1 << cell for cell, near in enumerate(neighbours(shape)) if cell + step in near
        )
        sources = cells & allowed
        steps[step] = np.left_shift(sources, step) if step > 0 else np.right_shift(sources, -step)
    return steps


def _flooded(cells: CellSets, free: CellSets, shape: Size) -> CellSets:
    """All the free cells that the blank can reach from those."""
    while True:
        grown = cells.copy()
        for targets in _steps(cells, shape).values():
            grown |= targets & free
        if np.array_equal(grown, cells):
            return cells
        cells = grown
