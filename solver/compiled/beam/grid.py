"""A board of any size as the kernels hold it, and its bound: Manhattan distance plus conflicts.

A board is an array of cells, each holding the home of its tile. Two tiles *conflict* when both are
in their home row, or both in their home column, in the wrong order: one must step out and back.
The fewest that must do so are those outside the line's longest increasing run.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from solver.board import Size, neighbours
from solver.compiled import jit
from solver.compiled.jit import Int8s, Int64s, int64
from solver.compiled.sweeps import steps_of

CELL_MASK = 0x7F  # changes no cell or tile, but shows the compiler that it is not negative


class Grid(NamedTuple):
    width: int
    height: int
    home: int  # the blank's
    rows: Int8s  # by cell
    columns: Int8s
    beside: Int8s  # [4 * cell + way], or -1 off the board
    places: Int64s  # [(line << 7) | tile]: a bit for its home's place in that line, or else 0


@cache
def grid_for(size: Size, home: int) -> Grid:
    beside = [
        cell + step if cell + step in near else -1
        for cell, near in enumerate(neighbours(size))
        for step in steps_of(size)
    ]
    rows, columns = np.divmod(np.arange(size.cells, dtype=np.int8), np.int8(size.width))
    places = np.zeros((size.height + size.width, CELL_MASK + 1), np.int64)  # rows, then columns
    for tile in set(range(size.cells)) - {home}:
        row, column = divmod(tile, size.width)
        places[row, tile], places[size.height + column, tile] = 1 << column, 1 << row
    return Grid(*size, home, rows, columns, np.array(beside, np.int8), places.ravel())


@jit.inlined
def _extend(run: int, bit: int) -> int:
    """Patience sorting on a bit set: bit counts of `run` are lengths of increasing runs."""
    later = run & -bit
    return (run ^ (later & -later)) | bit


@jit.inlined
def _conflicts(grid: Grid, board: Int8s, tile: int, cell: int, upright: bool) -> int:
    """1 if a tile at `cell` must step out of that row (that column, if not `upright`), else 0."""
    row, column = grid.rows[cell] & CELL_MASK, grid.columns[cell] & CELL_MASK
    if upright:
        line = row
        at = cell - column
        step = 1
        length = grid.width
    else:
        line = (grid.height & CELL_MASK) + column
        at = column
        step = grid.width
        length = grid.height
    own = grid.places[(line << 7) | tile]
    with_tile = 0
    without = 0
    for _ in range(length):  # without branches, since they could not be predicted
        bit = grid.places[(line << 7) | (board[at & CELL_MASK] & CELL_MASK)]
        with_tile = _extend(with_tile, bit | (own * (at == cell)))
        without = _extend(without, bit & ~own)
        at += step
    return int64(jit.popcount(with_tile) == jit.popcount(without))


@jit.inlined
def changes(grid: Grid, board: Int8s, cell: int, blank: int, way: int) -> tuple[int, int]:
    """How Manhattan distance and conflicts change when the tile at `cell` slides to `blank`."""
    tile = board[cell] & CELL_MASK
    upright = way < 2
    lines = grid.rows if upright else grid.columns
    before, after = abs(lines[cell] - lines[tile]), abs(lines[blank] - lines[tile])
    if before and after:
        return after - before, 0
    in_line = blank if before else cell
    return after - before, (before - after) * _conflicts(
        grid, board, tile, in_line & CELL_MASK, upright
    )
