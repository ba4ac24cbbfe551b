"""Breadth-first search on any size: in full while the layers fit, or else as a beam."""

from typing import Annotated, NamedTuple

import numpy as np

from solver.compiled import jit, sweeps
from solver.compiled.beam.grid import CELL_MASK, Grid, changes
from solver.compiled.beam.score import Scoring, rescore
from solver.compiled.jit import (
    Bytes,
    Int8s,
    Int32s,
    Int64s,
    Records,
    int64,
)

NODE = jit.record(
    signature=np.int64,
    link=np.int32,
    score=np.int32,
    bound=np.int16,
    blank=np.int8,
    front=np.int8,
    closed=np.int8,  # a bit for each way that leads back to a parent
)
Nodes = Annotated[Records, jit.Array(NODE)]
_AHEAD = 16  # how many candidates early a hash slot is asked for


class Space(NamedTuple):
    """A sweep's memory. The layer at depth d is in half d % 2 of `nodes` and of `words`."""

    nodes: Nodes
    words: Int64s  # the boards, each padded to whole words so that it copies quickly
    cells: Int8s  # the same memory, a cell at a time
    words_a_board: int
    candidates: Nodes
    slots: Int32s
    histogram: Int32s
    trail: Int32s
    layer_starts: Int64s
    ways: Int8s  # the solution


@jit.inlined
def _propose(grid: Grid, scoring: Scoring, space: Space, first: int, count: int, slack: int) -> int:
    """Score each child within the slack, without making its board."""
    made = 0
    for index in range(count):
        parent = space.nodes[first + index]
        board = space.cells[8 * space.words_a_board * (first + index) :]
        blank = parent["blank"] & CELL_MASK
        for way in range(4):
            cell = int64(grid.beside[4 * blank + way])
            if cell < 0 or ((parent["closed"] >> way) & 1):
                continue
            steps, conflicts = changes(grid, board, cell, blank, way)
            child = space.candidates[made]
            row = int64(board[cell] & CELL_MASK) << 7
            signature = scoring.signatures[row | cell] ^ scoring.signatures[row | blank]
            cost, front = rescore(grid, scoring, board, cell, blank, parent["front"] & CELL_MASK)
            child["signature"], child["front"] = parent["signature"] ^ signature, front
            child["score"] = parent["score"] + cost + conflicts * scoring.conflict_cost
            child["bound"] = parent["bound"] + steps + 2 * conflicts
            child["link"], child["blank"] = (index << 2) | way, cell
            child["closed"] = 1 << (way ^ 1)
            made += child["bound"] <= slack
    return made


@jit.inlined
def _same_board(space: Space, a: int, b: int) -> bool:
    differing = 0
    words = space.words_a_board
    for word in range(words):
        differing |= space.words[a * words + word] ^ space.words[b * words + word]
    return differing == 0


@jit.inlined
def _admit(grid: Grid, space: Space, made: int, old: int, new: int) -> int:
    """Make the candidates' boards, and count the distinct ones. `old` and `new` are where the
    two layers start."""
    mask = sweeps.empty_slots(space.slots, 2 * made)
    words = space.words_a_board
    at = new
    for k in range(made):
        jit.prefetch(space.slots, space.candidates[min(k + _AHEAD, made)]["signature"] & mask)
        child = space.candidates[k]
        parent = old + (child["link"] >> 2)
        source = space.words[parent * words :]
        target = space.words[at * words :]
        for word in range(words):
            target[word] = source[word]
        board = space.cells[8 * words * at :]
        cell = child["blank"] & CELL_MASK
        board[space.nodes[parent]["blank"] & CELL_MASK], board[cell] = board[cell], grid.home
        slot = child["signature"] & mask
        while space.slots[slot] >= 0:
            rival = space.slots[slot]
            alike = space.nodes[rival]["signature"] == child["signature"]
            if alike and _same_board(space, rival, at):
                space.nodes[rival]["closed"] |= child["closed"]
                break
            slot = (slot + 1) & mask
        else:
            space.slots[slot] = at
            space.nodes[at] = child
            at += 1
    return at - new


@jit.kernel
def sweep(
    grid: Grid, scoring: Scoring, space: Space, limit: int, narrow: bool, tally: Int64s, stop: Bytes
) -> tuple[int, int]:
    """Search from the board that is first in `space`: how the sweep ended, and at what depth."""
    width = len(space.nodes) // 2
    outcome = sweeps.EXHAUSTED
    count = 1
    for depth in range(limit):
        if jit.is_set(stop):
            return sweeps.STOPPED, depth
        old, new = depth % 2 * width, (depth + 1) % 2 * width
        tally[depth] += count
        start = space.layer_starts[depth + 1] = space.layer_starts[depth] + count
        made = _propose(grid, scoring, space, old, count, limit - depth - 1)
        if made > width:
            if not narrow:
                return sweeps.OVERFLOWED, depth
            sweeps.keep_best(space.candidates[:made], space.candidates, width, space.histogram, 0)
            outcome = sweeps.NARROWED
            made = width
        count = _admit(grid, space, made, old, new)
        for k in range(count):
            space.trail[start + k] = space.nodes[new + k]["link"]
            if space.nodes[new + k]["bound"] == 0:
                sweeps.trace(space.trail, space.layer_starts, depth + 1, k, space.ways)
                return sweeps.FOUND, depth + 1
        if count == 0:
            return outcome, depth
    return outcome, limit
