"""A board as the searches hold it, and the making of its children.

A node sees its board twice, directly and in the mirror, and has a bound from each *view*.
A view is the two big patterns' placings side by side in one word.
"""

from typing import Annotated

import numpy as np

from solver.compiled import jit
from solver.compiled.jit import (
    Int8s,
    Record,
    Records,
    int64,
)
from solver.compiled.patterns.index import (
    LOW_16,
    LOW_32,
    Tables,
    beside,
    change,
    entry_of,
    open_ways,
    slide,
    stored_bit,
)
from solver.compiled.sweeps import WAY_MASK

NODE = jit.record(
    direct=np.int64,
    mirrored=np.int64,
    link=np.int32,
    history=np.int32,  # depth-first only: the state of the pruning automaton
    direct_bound=np.uint8,  # a 2×8 may be 140 moves from its goal
    mirrored_bound=np.uint8,
    direct_residues=np.int8,  # each pattern's distance modulo 4, in 2 bits
    mirrored_residues=np.int8,
    blank=np.int8,
    ways=np.int8,  # a bit for each way still worth trying
)
# A child between asking for its table entry and reading it.
PROBE = jit.record(view=np.int64, entry=np.int64, link=np.int32, pattern=np.int32)
Nodes = Annotated[Records, jit.Array(NODE)]
Probes = Annotated[Records, jit.Array(PROBE)]

# Boards examined together: enough that the first one's table entries arrive before they are read.
BATCH = 128
_LONE = 2  # the pattern of the one tile that is in neither big pattern
_CELL_MASK = 0xF  # changes no cell, but shows the compiler that it is not negative
_RESIDUE_MASK = 0b11


@jit.inlined
def _probe(tables: Tables, view: int, cell: int, blank: int, probe: Record) -> None:
    """Slide the tile at `cell` in one view, and ask memory for the entry that it leads to."""
    in_first = (view >> cell) & 1
    in_second = (view >> (32 + cell)) & 1
    pattern = _LONE - 2 * in_first - in_second
    shift = 32 * in_second
    in_either = in_first | in_second
    # -in_either is all ones or all zeros: the lone tile's placing is not stored, only implied.
    placing = ((view >> shift) & LOW_32 & -in_either) | (1 << cell)
    after = slide(tables, placing, cell, blank)
    entry = entry_of(tables, pattern, after, cell)
    jit.prefetch(tables.bits, entry >> 3)
    probe["view"] = view ^ (((placing ^ after) & -in_either) << shift)
    probe["entry"], probe["pattern"] = entry, pattern


@jit.inlined
def _read(tables: Tables, probe: Record, bound: int, residues: int) -> tuple[int, int]:
    """A view's bound and residues after a probed move."""
    shift = 2 * probe["pattern"]
    residue = (residues >> shift) & _RESIDUE_MASK
    step = change(tables, probe["entry"], residue)
    after = (residue + step) & _RESIDUE_MASK
    return bound + step, residues ^ ((residue ^ after) << shift)


@jit.routine
def expand(tables: Tables, parents: Nodes, slack: int, probes: Probes, children: Nodes) -> int:
    """Write the children whose bounds are within `slack`, and count them.

    Each phase is free of branches: it writes every candidate, and moves on only from a good one.
    """
    moves = _list_moves(parents, probes)
    _probe_direct(tables, parents, probes, moves)
    survivors = _prune_direct(tables, parents, probes, moves, slack, children)
    _probe_mirrored(tables, parents, probes, survivors, children)
    return _prune_mirrored(tables, parents, probes, survivors, slack, children)


@jit.inlined
def _list_moves(parents: Nodes, probes: Probes) -> int:
    count = 0
    for index in range(len(parents)):
        for way in range(4):
            probes[count]["link"] = (index << 2) | way
            count += (parents[index]["ways"] >> way) & 1
    return count


@jit.inlined
def _probe_direct(tables: Tables, parents: Nodes, probes: Probes, count: int) -> None:
    for k in range(count):
        link = probes[k]["link"]
        parent = parents[(link >> 2) & LOW_16]
        blank = parent["blank"] & _CELL_MASK
        cell = beside(tables.grid, blank, link & WAY_MASK)
        _probe(tables, parent["direct"], cell, blank, probes[k])


@jit.inlined
def _prune_direct(
    tables: Tables, parents: Nodes, probes: Probes, count: int, slack: int, children: Nodes
) -> int:
    kept = 0
    for k in range(count):
        probe = probes[k]
        link = probes[k]["link"]
        child = children[kept]
        parent = parents[(link >> 2) & LOW_16]
        bound, residues = _read(tables, probe, parent["direct_bound"], parent["direct_residues"])
        child["direct"], child["link"] = probe["view"], link
        child["direct_bound"], child["direct_residues"] = bound, residues
        kept += bound <= slack
    return kept


@jit.inlined
def _probe_mirrored(
    tables: Tables, parents: Nodes, probes: Probes, count: int, children: Nodes
) -> None:
    for k in range(count):
        link = children[k]["link"]
        parent = parents[(link >> 2) & LOW_16]
        blank = parent["blank"] & _CELL_MASK
        cell = children[k]["blank"] = beside(tables.grid, blank, link & WAY_MASK) & _CELL_MASK
        _probe(tables, parent["mirrored"], tables.mirror[cell], tables.mirror[blank], probes[k])


@jit.inlined
def _prune_mirrored(
    tables: Tables, parents: Nodes, probes: Probes, count: int, slack: int, children: Nodes
) -> int:
    kept = 0
    for k in range(count):
        link = children[k]["link"]
        parent = parents[(link >> 2) & LOW_16]
        bound, residues = _read(
            tables, probes[k], parent["mirrored_bound"], parent["mirrored_residues"]
        )
        children[kept] = children[k]
        child = children[kept]
        way_back = (link & WAY_MASK) ^ 1
        child["mirrored"] = probes[k]["view"]
        child["mirrored_bound"], child["mirrored_residues"] = bound, residues
        child["ways"] = open_ways(tables.grid, child["blank"]) & ~(1 << way_back)
        kept += bound <= slack
    return kept


@jit.inlined
def _distance(tables: Tables, pattern: int, placing: int, blank: int) -> int:
    """A pattern's whole distance, by walking downhill until no move leads lower."""
    goal_mask = tables.patterns[pattern]["tiles"]
    parity = jit.popcount((placing ^ goal_mask) & tables.grid.dark) & 1
    here = entry_of(tables, pattern, placing, blank)
    residue = parity + 2 * stored_bit(tables, here)
    steps = 0
    move = 0
    while move < 4 * tables.grid.cells:
        free = move >> 2
        way = move & WAY_MASK
        move += 1
        if ((placing >> free) & 1) or not ((open_ways(tables.grid, free) >> way) & 1):
            continue
        cell = beside(tables.grid, free, way)
        if ((placing >> cell) & 1) and entry_of(tables, pattern, placing, free) == here:
            after = slide(tables, placing, cell, free)
            entry = entry_of(tables, pattern, after, cell)
            if change(tables, entry, residue - steps) < 0:
                placing = after
                here = entry
                steps = steps + 1
                move = 0
    return steps


@jit.routine
def view_of(tables: Tables, board: Int8s) -> tuple[int, int, int]:
    """A board's view, with that view's bound and residues."""
    blank = 0
    while board[blank] != tables.home:
        blank += 1
    view = 0
    bound = 0
    residues = 0
    for pattern in range(len(tables.patterns)):
        unplaced = tables.patterns[pattern]["tiles"]
        mask = 0
        order = 0
        for cell in range(tables.grid.cells):
            tile = 1 << int64(board[cell])
            if unplaced & tile:
                order = order * jit.popcount(unplaced) + jit.popcount(unplaced & (tile - 1))
                mask = mask | (1 << cell)
                unplaced = unplaced ^ tile
        placing = mask | (order << 16)
        distance = _distance(tables, pattern, placing, blank)
        bound = bound + distance
        residues = residues | ((distance & _RESIDUE_MASK) << (2 * pattern))
        if pattern != _LONE:
            view |= placing << (32 * pattern)
    return view, bound, residues
