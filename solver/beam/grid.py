"""A board of any size as the kernels hold it, and its bound: Manhattan distance plus conflicts.

A board is an array of cells, each holding the home of its tile. Two tiles *conflict* when both are
in their home row, or both in their home column, in the wrong order: one must step out and back.
The fewest that must do so are those outside the line's longest increasing run.
"""

from typing import NamedTuple

from solver.runtime.jit import Int8s, inlined, int64, popcount

CELL_MASK = 0x7F  # changes no cell or tile, but shows the compiler that it is not negative


class Grid(NamedTuple):
    width: int
    height: int
    home: int  # the blank's
    rows: Int8s  # by cell
    columns: Int8s
    beside: Int8s  # [4 * cell + way], or -1 off the board


@inlined
def _extend(run: int, place: int) -> int:
    """Patience sorting on a bit set: bit counts of `run` are lengths of increasing runs."""
    later = run & -(1 << place)
    return (run ^ (later & -later)) | (1 << place)


@inlined
def _conflicts(grid: Grid, board: Int8s, tile: int, cell: int, blank: int, upright: bool) -> int:
    """1 if a tile at `cell` must step out of that row (that column, if not `upright`), else 0."""
    if upright:
        across, along, step, length = grid.rows, grid.columns, 1, grid.width
    else:
        across, along, step, length = grid.columns, grid.rows, grid.width, grid.height
    line, at = across[cell], cell - along[cell] * step
    with_tile = without = 0
    for _ in range(length):
        other = board[at & CELL_MASK] & CELL_MASK
        if at == cell:
            with_tile = _extend(with_tile, along[tile])
        elif at != blank and across[other] == line:
            with_tile, without = _extend(with_tile, along[other]), _extend(without, along[other])
        at += step
    return int64(popcount(with_tile) == popcount(without))


@inlined
def changes(grid: Grid, board: Int8s, cell: int, blank: int, way: int) -> tuple[int, int]:
    """How Manhattan distance and conflicts change when the tile at `cell` slides to `blank`."""
    tile, upright = board[cell] & CELL_MASK, way < 2
    lines = grid.rows if upright else grid.columns
    before, after = abs(lines[cell] - lines[tile]), abs(lines[blank] - lines[tile])
    if before and after:
        return after - before, 0
    in_line = blank if before else cell
    return after - before, (before - after) * _conflicts(grid, board, tile, in_line, blank, upright)
