"""What a beam ranks boards by. Lower is better. `solver.beam.weights` fills in the tables."""

from typing import NamedTuple

from solver.beam.grid import CELL_MASK, Grid
from solver.runtime.jit import Int8s, Int32s, Int64s, inlined, int64


class Scoring(NamedTuple):
    """The *front* is how many cells, taken in `order`, hold their own tiles."""

    costs: Int32s  # [(tile << 7) | cell]
    strangeness: Int32s  # [(way << 14) | (tile << 7) | its neighbour that way]
    pull: Int32s  # [(front << 7) | blank]
    conflict_cost: int
    order: Int8s  # the cells, from the rim that is farthest from the blank's home inwards
    places: Int8s  # by cell: its place in `order`
    signatures: Int64s  # [(tile << 7) | cell]: random, and XORed together to hash a board


@inlined
def _front_after(scoring: Scoring, board: Int8s, cell: int, blank: int, front: int) -> int:
    if board[cell] == cell:
        return min(front, int64(scoring.places[cell]))
    if board[cell] == blank and scoring.places[blank] == front:
        front += 1
        while front < len(scoring.order) - 1:
            home = scoring.order[front]
            if home == cell or board[home] != home:
                break
            front += 1
    return front


@inlined
def rescore(
    grid: Grid, scoring: Scoring, board: Int8s, cell: int, blank: int, front: int
) -> tuple[int, int]:
    """The change in score, conflicts apart, and the new front, when a tile slides to `blank`."""
    row = int64(board[cell] & CELL_MASK) << 7
    after = _front_after(scoring, board, cell, blank, front)
    cost = int64(scoring.costs[row | blank]) - scoring.costs[row | cell]
    cost += scoring.pull[((after & CELL_MASK) << 7) | cell] - scoring.pull[(front << 7) | blank]
    for way in range(4):
        old, new = grid.beside[4 * cell + way], grid.beside[4 * blank + way]
        if old >= 0 and old != blank:
            cost -= scoring.strangeness[(way << 14) | row | (board[old] & CELL_MASK)]
        if new >= 0 and new != cell:
            cost += scoring.strangeness[(way << 14) | row | (board[new] & CELL_MASK)]
    return cost, after
