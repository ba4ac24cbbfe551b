"""Depth-first search on any size within a limit: one iteration of IDA*."""

from typing import Annotated

import numpy as np

from solver.compiled import jit
from solver.compiled.beam.grid import CELL_MASK, Grid, changes
from solver.compiled.jit import (
    Bytes,
    Int8s,
    Int32s,
    Int64s,
    Records,
)

FRAME = jit.record(history=np.int32, bound=np.int16, blank=np.int8, untried=np.int8)
Frames = Annotated[Records, jit.Array(FRAME)]
_ALL_WAYS = 0b1111


@jit.kernel
def descend(
    grid: Grid, automaton: Int32s, board: Int8s, stack: Frames, tally: Int64s, stop: Bytes
) -> bool:
    """Whether the goal is within len(stack) - 1 moves of the first frame. If it is, the frames'
    blanks are the path."""
    depth = 0
    limit = len(stack) - 1
    tally[0] += 1
    while not jit.is_set(stop):
        frame = stack[depth]
        blank = frame["blank"] & CELL_MASK
        if frame["bound"] == 0:
            return True
        if frame["untried"] == 0:
            if depth == 0:
                break
            depth -= 1
            back = stack[depth]["blank"] & CELL_MASK
            board[blank], board[back] = board[back], board[blank]
            continue
        way = jit.lowest_bit(frame["untried"])
        frame["untried"] ^= 1 << way
        cell = grid.beside[4 * blank + way]
        if cell < 0:
            continue
        steps, conflicts = changes(grid, board, cell, blank, way)
        bound = frame["bound"] + steps + 2 * conflicts
        if depth + 1 + bound <= limit:
            board[blank], board[cell] = board[cell], board[blank]
            depth += 1
            tally[depth] += bound > 0
            child = stack[depth]
            step = automaton[4 * frame["history"] + way]
            child["history"], child["untried"] = step >> 4, step & _ALL_WAYS
            child["bound"], child["blank"] = bound, cell
    return False
