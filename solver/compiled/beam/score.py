"""What a beam ranks boards by. Lower is better.

Ranked by Manhattan distance alone, a beam finishes the middle of a large board first and then
cannot afford to cross it. These terms make it work from the far rim towards the blank's home.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.board import Size
from solver.compiled import jit
from solver.compiled.beam.grid import CELL_MASK, Grid
from solver.compiled.jit import Int8s, Int32s, Int64s, int64


class Scoring(NamedTuple):
    """The *front* is how many cells, taken in `order`, hold their own tiles."""

    costs: Int32s  # [(tile << 7) | cell]
    strangeness: Int32s  # [(way << 14) | (tile << 7) | its neighbour that way]
    pull: Int32s  # [(front << 7) | blank]
    conflict_cost: int
    order: Int8s  # the cells, from the rim that is farthest from the blank's home inwards
    places: Int8s  # by cell: its place in `order`
    signatures: Int64s  # [(tile << 7) | cell]: random, and XORed together to hash a board


@jit.inlined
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


@jit.inlined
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


_POINTS_A_STEP = 16
_SIGNATURES = np.random.default_rng(0).integers(1 << 63, size=1 << 14, dtype=np.int64)
_WAYS = ((-1, 0), (1, 0), (0, -1), (0, 1))
_STRANGEST = 5


class _Weights(NamedTuple):
    power: float  # above 1, one distant tile counts for more than several near ones
    diagonal: float  # the discount for a tile that has two good ways to go
    near: float  # the discount for any tile not yet home, so that none settles too early
    rim: float  # the extra weight of tiles whose homes are far from the blank's
    border: float  # the extra weight of tiles whose homes are on the board's edge
    conflict: float
    strangers: float  # the price of neighbours whose homes are far apart
    gravity: float  # draws the blank away from its home
    pull: float  # draws the blank to the front
    progress: float  # the reward for each cell behind the front


# Fitted by the cross-entropy method to random boards of 5×5, 7×7 and 10×10.
_FITTED = {
    25: _Weights(1.77, 0.34, 0.47, 0.6, 0.16, 3.84, 0.22, 0.14, 0.15, 0.71),
    49: _Weights(1.72, 0.27, 0.53, 0.5, 0.4, 4.7, 0.25, 0.2, 0.24, 0.8),
    100: _Weights(1.77, 0.42, 0.7, 0.92, 0.5, 3.9, 0.25, 0.34, 0.4, 1.18),
}


def _weights(size: Size, variation: int) -> _Weights:
    fitted = np.array(list(_FITTED.values())).T
    weights = np.array([np.interp(size.cells, list(_FITTED), values) for values in fitted])
    if variation:
        weights *= np.random.default_rng(variation).normal(1, 0.05, len(weights))
    return _Weights(*weights.tolist())


@lru_cache(maxsize=8)
def scoring_for(size: Size, home: int, variation: int) -> Scoring:
    """Variation 0 is the best guess. The others differ from it a little, at random."""
    weights = _weights(size, variation)
    cells = size.cells
    rows, columns = np.divmod(np.arange(cells), size.width)
    down, across = rows[:, None] - rows, columns[:, None] - columns
    longer = np.maximum(abs(down), abs(across))
    shorter = np.minimum(abs(down), abs(across))
    steps = longer + shorter

    remoteness = longer[home] + shorter[home] / 2
    borders = (rows % (size.height - 1) == 0).astype(int) + (columns % (size.width - 1) == 0)
    care = (1 + weights.rim * remoteness / remoteness.max()) * (1 + weights.border * borders)
    distance = (steps - weights.diagonal * shorter) ** weights.power - weights.near * (steps > 0)
    # Every cell but the blank's pays the gravity, which comes to rewarding the blank's.
    costs = (care / care.mean())[:, None] * distance + weights.gravity * steps[home]

    # Ring by ring, each begun at the end where the last one finished.
    along = (abs(down) - abs(across))[home] * (-1) ** longer[home]
    order = np.lexsort((along, -longer[home])).astype(np.int8)
    pull = weights.pull * steps[order] - weights.progress * np.arange(cells)[:, None]
    strangeness = [np.minimum(abs(down + y) + abs(across + x), _STRANGEST) for y, x in _WAYS]

    def in_points(*tables: NDArray[np.float64]) -> NDArray[np.int32]:
        padded = np.zeros((len(tables), 128, 128), np.int32)
        padded[:, :cells, :cells] = np.rint(_POINTS_A_STEP * np.array(tables))
        return padded.ravel()

    return Scoring(
        costs=in_points(costs),
        strangeness=in_points(*(weights.strangers * table for table in strangeness)),
        pull=in_points(pull),
        conflict_cost=round(_POINTS_A_STEP * weights.conflict),
        order=order,
        places=np.argsort(order).astype(np.int8),
        signatures=_SIGNATURES,
    )
