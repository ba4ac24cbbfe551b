"""Turns a 4×4 goal so that its blank is in a cell that the tables are built for."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from solver.board import Board, cells_by_tile
from solver.patterns.splits import HOMES


class Turn(NamedTuple):
    sources: list[int]  # by turned cell: the cell it was
    names: list[int]  # by tile: its home, turned

    @property
    def home(self) -> int:
        return self.names[0]

    def apply(self, board: Board) -> list[int]:
        return [self.names[board.tiles[cell]] for cell in self.sources]


@lru_cache(maxsize=16)
def turn_for(goal: Board) -> Turn:
    senses = range(4), range(3, -1, -1)
    symmetries = (
        [4 * column + row if transposed else 4 * row + column for row in rows for column in columns]
        for transposed, rows, columns in product((False, True), senses, senses)
    )
    sources = next(cells for cells in symmetries if cells.index(goal.blank) in HOMES)
    return Turn(sources, [sources.index(home) for home in cells_by_tile(goal)])
