"""Turns a puzzle so that a few tables serve every goal.

A board is turned until it is no wider than it is high, and its goal's blank is as near the top left
as it can be. That shape and that cell are its *layout*. Tiles are then named by their homes.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from solver.board import Board, Size, cells_by_tile


class Layout(NamedTuple):
    shape: Size
    home: int  # the blank's

    @property
    def mirror(self) -> list[int] | None:
        """Each cell's image in the diagonal, if the goal is its own mirror image."""
        width, height = self.shape
        row, column = divmod(self.home, width)
        if width != height or row != column:
            return None
        return [cell % width * width + cell // width for cell in range(self.shape.cells)]


FIFTEEN = Size(4, 4)
CORNER = Layout(FIFTEEN, 0)


def shape_of(size: Size) -> Size:
    return Size(min(size), max(size))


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
