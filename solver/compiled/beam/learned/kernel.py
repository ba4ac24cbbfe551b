"""A beam ranked by a network. It proves nothing, so it may tell boards apart by hash alone."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from solver.compiled import jit, sweeps
from solver.compiled.beam.grid import CELL_MASK, Grid, changes
from solver.compiled.beam.learned.network import SIDES, Network, aligned
from solver.compiled.beam.learned.vectors import UNITS, output_moved, store_moved
from solver.compiled.jit import (
    Bytes,
    Int8s,
    Int16s,
    Int32s,
    Int64s,
    Records,
    int64,
)

NODE = jit.record(
    signature=np.int64,
    link=np.int32,
    score=np.int32,
    cost=np.int32,  # the score without the hidden layer's part
    bound=np.int16,
    blank=np.int8,
    vacated=np.int8,  # where the blank was a move ago
)
Nodes = Annotated[Records, jit.Array(NODE)]
_AHEAD = 8  # how many boards early their memory is asked for
_GRADES = 2048
_GRADE_SHIFT = 4  # scores are compared without this many low bits


class Space(NamedTuple):
    """A beam's memory. The layer at depth d is in half d % 2 of `words` and of `sums`."""

    layer: Nodes
    words: Int64s  # the boards, each padded to whole words so that it copies quickly
    cells: Int8s  # the same memory, a cell at a time
    words_a_board: int
    sums: Int16s
    candidates: Nodes
    seen: Int32s  # the high bits of recent signatures, indexed by their low bits
    histogram: Int32s
    trail: Int32s
    layer_starts: Int64s
    ways: Int8s  # the solution


def bytes_a_board(cells: int, limit: int) -> int:
    """The memory that each unit of a beam's width takes, at most."""
    return 4 * NODE.itemsize + 2 * (cells + 7) + 4 * UNITS + 16 + 4 * (limit + 1)


def space_for(network: Network, board: Int8s, bound: int, limit: int, width: int) -> Space:
    """Memory for a beam, with its first board in place."""
    cells = len(board)
    words_a_board = math.ceil(len(board) / 8)
    depths = max(limit, 0) + 1
    words = np.zeros(2 * width * words_a_board, np.int64)
    space = Space(
        layer=np.zeros(width + 1, NODE),
        words=words,
        cells=words.view(np.int8),
        words_a_board=words_a_board,
        sums=aligned(2 * width * UNITS, np.int16),
        candidates=np.empty(3 * width + 2, NODE),
        seen=np.zeros(1 << max(2 * width, 1024).bit_length(), np.int32),
        histogram=np.empty(_GRADES, np.int32),
        trail=np.empty(depths * width, np.int32),
        layer_starts=np.zeros(depths + 1, np.int64),
        ways=np.empty(depths, np.int8),
    )
    space.cells[:cells] = board
    rows = network.rows.reshape(cells, cells, UNITS)
    space.sums[:UNITS] = rows[board, np.arange(cells)].sum(axis=0)
    # Costs and signatures only have to be right relative to each other, so both start at 0.
    space.layer[0] = 0, 0, 0, 0, bound, board.argmin(), -1
    return space


@jit.inlined
def _propose(
    grid: Grid, network: Network, space: Space, index: int, at: int, slack: int, made: int
) -> int:
    """Score each child within the slack, without making its board. Give the new count."""
    parent = space.layer[index]
    board = space.cells[8 * space.words_a_board * at :]
    blank = parent["blank"] & CELL_MASK
    ways = 0
    for way in range(4):
        cell = int64(grid.beside[4 * blank + way])
        ways |= int64((cell >= 0) & (cell != parent["vacated"])) << way
    while ways:
        way = jit.lowest_bit(ways) & sweeps.WAY_MASK
        ways &= ways - 1
        cell = grid.beside[4 * blank + way] & CELL_MASK
        steps, conflicts = changes(grid, board, cell, blank, way)
        row = (board[cell] & CELL_MASK) * (len(grid.rows) & CELL_MASK)
        after, before = row + blank, row + cell
        cost = parent["cost"] + network.costs[after] - network.costs[before]
        cost += network.costs[cell] - network.costs[blank] + conflicts * network.conflict_cost
        for side in range(SIDES):
            met = board[network.around[SIDES * blank + side] & CELL_MASK] & CELL_MASK
            left = board[network.around[SIDES * cell + side] & CELL_MASK] & CELL_MASK
            cost += network.ties[(row + met) * SIDES + side]
            cost -= network.ties[(row + left) * SIDES + side]
        signature = network.signatures[after] ^ network.signatures[before]
        child = space.candidates[made]
        child["score"] = cost + output_moved(
            space.sums, at, network.rows, after, before, cell, blank
        )
        child["signature"], child["cost"] = parent["signature"] ^ signature, cost
        child["bound"] = parent["bound"] + steps + 2 * conflicts
        child["link"], child["blank"], child["vacated"] = (index << 2) | way, cell, blank
        made += child["bound"] <= slack
    return made


@jit.inlined
def _drop_repeats(space: Space, count: int) -> int:
    mask = len(space.seen) - 1
    kept = 0
    for k in range(count):
        jit.prefetch(space.seen, space.layer[min(k + 2 * _AHEAD, count)]["signature"] & mask)
        signature = space.layer[k]["signature"]
        fresh = space.seen[signature & mask] != signature >> 32
        space.seen[signature & mask] = signature >> 32
        space.layer[kept] = space.layer[k]
        kept += fresh
    return kept


@jit.inlined
def _ask_for(space: Space, at: int) -> None:
    jit.prefetch(space.words, at * space.words_a_board)
    for unit in range(0, UNITS, 32):  # a cache line at a time
        jit.prefetch(space.sums, at * UNITS + unit)


@jit.inlined
def _make_board(grid: Grid, network: Network, space: Space, k: int, parent: int, at: int) -> None:
    words = space.words_a_board
    source = space.words[parent * words :]
    target = space.words[at * words :]
    cell = space.layer[k]["blank"] & CELL_MASK
    vacated = space.layer[k]["vacated"] & CELL_MASK
    tile = space.cells[8 * words * parent + cell]
    for word in range(words):
        target[word] = source[word]
    board = space.cells[8 * words * at :]
    row = tile * len(grid.rows)
    board[vacated], board[cell] = tile, 0
    store_moved(space.sums, parent, network.rows, row + vacated, row + cell, cell, vacated, at)


@jit.kernel
def beam(grid: Grid, network: Network, space: Space, limit: int, tally: Int64s, stop: Bytes) -> int:
    """The length of the solution that it leaves in `space.ways`, or 0 if it finds none."""
    width = len(space.layer) - 1
    count = 1
    for depth in range(limit):
        old, new = (depth + 1) % 2 * width, depth % 2 * width
        tally[depth] += count
        start = space.layer_starts[depth + 1] = space.layer_starts[depth] + count
        made = 0
        for k in range(count):
            if depth:
                _ask_for(space, old + (space.layer[min(k + _AHEAD, count - 1)]["link"] >> 2))
                _make_board(grid, network, space, k, old + (space.layer[k]["link"] >> 2), new + k)
            made = _propose(grid, network, space, k, new + k, limit - depth - 1, made)
        candidates = space.candidates[:made]
        count = sweeps.keep_best(candidates, space.layer, width, space.histogram, _GRADE_SHIFT)
        count = _drop_repeats(space, count)
        if count == 0 or jit.is_set(stop):
            break
        for k in range(count):
            space.trail[start + k] = space.layer[k]["link"]
            if space.layer[k]["bound"] == 0:
                sweeps.trace(space.trail, space.layer_starts, depth + 1, k, space.ways)
                return depth + 1
    return 0
