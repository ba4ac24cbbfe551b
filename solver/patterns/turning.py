"""Turns a board so that its shape and its goal's blank are ones that tables are built for."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from solver.board import Board, cells_by_tile
from solver.patterns.splits import Layout, shape_of


class Turn(NamedTuple):
    layout: Layout
    sources: list[int]  # by turned cell: the cell it was
    names: list[int]  # by tile: its home, turned

    def apply(self, board: Board) -> list[int]:
        return [self.names[board.tiles[cell]] for cell in self.sources]


@lru_cache(maxsize=16)
def turn_for(goal: Board) -> Turn:
    shape = shape_of(goal.size)
    rows, columns = range(shape.height), range(shape.width)
    # How far a step down and a step right go on the board as it was: upright, or on its side.
    strides = [(goal.width, 1)] * (goal.width == shape.width)
    strides += [(1, goal.width)] * (goal.height == shape.width)
    symmetries = (
        [row * down + column * right for row in rows[::flip] for column in columns[::flop]]
        for (down, right), flip, flop in product(strides, (1, -1), (1, -1))
    )
    sources = min(symmetries, key=lambda cells: cells.index(goal.blank))
    names = [sources.index(home) for home in cells_by_tile(goal)]
    return Turn(Layout(shape, names[0]), sources, names)
