"""Where a pattern's entry is in its table, and how a move changes it.

A *pattern* is a set of tiles. Its table holds the moves those tiles need to get home when the
other tiles are free to move. An entry is found by:

mask    the cells that the pattern's tiles occupy, a bit each;
class   a mask together with the region of free cells that holds the blank;
order   the Cantor rank of the pattern's tiles, read along their cells.

A *placing* is `mask | (order << 16)`. Tiles are named by their homes. A table has a row for each
order: a sideways move keeps the order, and so reads memory close to what its parent read.

A move changes one pattern's distance by exactly 1. So a table stores only bit 1 of each distance:
with the distance before the move, modulo 4, that tells a step up from a step down.
"""

from typing import Annotated, NamedTuple

import numpy as np

from solver.compiled import jit
from solver.compiled.jit import (
    Bytes,
    Int8s,
    Int32s,
    Int64s,
    Records,
    int64,
)

ALL_CELLS = 0xFFFF  # cuts the mask out of a placing
LOW_16, LOW_32 = 0xFFFF, 0xFFFFFFFF  # cut out a field, or show that an index is not negative
_ROTATION_MASK, _PATTERN_MASK = 63, 3  # change nothing, but show the same
_REGION_MASK = 0b111  # one cell's field in `Tables.classes`

PATTERN = jit.record(
    tiles=np.int64,  # a bit each, and so also the mask at the goal
    first_bit=np.int64,
    classes=np.int64,  # how many, rounded up to whole words
)
WINDOW = jit.record(scale=np.uint32, span=np.int16, first_jump=np.int16)


class Grid(NamedTuple):
    """A shape of at most 16 cells and 4 columns, packed so that a move reads no array."""

    width: int
    cells: int
    steps: int  # 4 bits for each way: what it adds to a cell, plus 4
    ways: int  # 4 bits for each cell: the ways that stay on the board
    dark: int  # a bit for each dark cell of a chessboard: each move changes a tile's colour


class Rotations(NamedTuple):
    """How an order changes when one tile passes others. Only the digits of the rank from its old
    place to its new one matter, so the jumps are few enough to stay in the processor's cache."""

    windows: Annotated[Records, jit.Array(WINDOW)]  # by `rotation`: how to cut out those digits
    jumps: Int32s


class Tables(NamedTuple):
    """Two big patterns and at most one lone tile, for a goal whose blank is at `home`."""

    patterns: Annotated[Records, jit.Array(PATTERN)]
    bits: Bytes
    classes: Int64s  # by mask: its first class << 48, then 3 bits a cell for the cell's region
    rotations: Rotations
    mirror: Int8s  # each cell's reflection; the identity where the goal has no mirror
    home: int
    grid: Grid


@jit.inlined
def beside(grid: Grid, cell: int, way: int) -> int:
    return cell + ((grid.steps >> (4 * way)) & 0xF) - 4


@jit.inlined
def open_ways(grid: Grid, cell: int) -> int:
    """A bit for each way that stays on the board."""
    return (grid.ways >> (4 * cell)) & 0xF


@jit.inlined
def class_of(classes: Int64s, mask: int, blank: int) -> int:
    entry = classes[mask & ALL_CELLS]
    return int64(((entry >> 48) & LOW_16) + ((entry >> (3 * blank)) & _REGION_MASK))


@jit.inlined
def rotation(mask: int, cell: int, blank: int) -> int:
    """8i + j, where i tiles come after the one at `cell`, and j once it has slid to `blank`."""
    others = mask ^ (1 << cell)
    return 8 * jit.popcount(others >> cell) + jit.popcount(others >> blank)


@jit.inlined
def jump(rotations: Rotations, which: int, order: int) -> int:
    """What a rotation adds to an order. Two multiplications stand in for `%` and `//`."""
    window = rotations.windows[which & _ROTATION_MASK]
    digits = (((order * int64(window["scale"])) & LOW_32) * window["span"]) >> 32
    return int64(rotations.jumps[(window["first_jump"] + digits) & LOW_16])


@jit.inlined
def entry_of(tables: Tables, pattern: int, placing: int, blank: int) -> int:
    layout = tables.patterns[pattern & _PATTERN_MASK]
    row = layout["first_bit"] + (placing >> 16) * layout["classes"]
    return int64(row + class_of(tables.classes, placing, blank))


@jit.inlined
def slide(tables: Tables, placing: int, cell: int, blank: int) -> int:
    """The placing after the pattern's tile at `cell` has slid to `blank`."""
    reordering = jump(tables.rotations, rotation(placing & ALL_CELLS, cell, blank), placing >> 16)
    return (placing ^ (1 << cell) ^ (1 << blank)) + (reordering << 16)


@jit.inlined
def stored_bit(tables: Tables, entry: int) -> int:
    return (int64(tables.bits[(entry >> 3) & LOW_32]) >> (entry & 7)) & 1


@jit.inlined
def change(tables: Tables, entry: int, distance: int) -> int:
    """+1 or -1: the step from `distance`, of which two bits are enough, to a neighbour's entry."""
    return 1 - 2 * ((((distance + 1) >> 1) ^ stored_bit(tables, entry)) & 1)
