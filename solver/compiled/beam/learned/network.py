"""The learned score of a square board whose blank's home is cell 0. Lower is better.

    score = Σ costs[tile, cell] + Σ ties[tile, neighbour] + conflict_cost * conflicts ± Σ relu(sums)

`sums` adds up one row of UNITS numbers for each tile in its cell, the blank included, so a move
changes it by four rows. `tools/train_beam.py` makes the weights.
"""

import math
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.compiled.jit import Int8s, Int16s, Int32s, Int64s
from solver.runtime.files import read_arrays

POINTS = 512  # whole numbers to one point of the trainer's score
OFFSETS = ((1, 0), (0, 1))  # from a tile to the neighbours that it has a tie with
SIDES = 2 * len(OFFSETS)  # side 2 * k is offset k, and side 2 * k + 1 is its opposite
_CACHE_LINE = 64


class Network(NamedTuple):
    rows: Int16s  # a row for each tile * cells + cell
    costs: Int32s  # [tile * cells + cell]
    ties: Int16s  # [(tile * cells + neighbour) * SIDES + side]; 0 with itself and with the blank
    around: Int8s  # [cell * SIDES + side]: the cell on that side, or itself at the board's edge
    conflict_cost: int
    signatures: Int64s  # random, and XORed together to hash a board


def aligned(count: int, kind: type) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = count * np.dtype(kind).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][:size].view(kind)


def network_of(
    rows: NDArray[Any], costs: NDArray[Any], ties: NDArray[Any], conflict_cost: int
) -> Network:
    """`ties` holds each tie once, as [tile, neighbour, offset]."""
    cells = math.isqrt(costs.size)
    ties = ties.astype(np.int16).reshape(cells, cells, len(OFFSETS))
    flat = aligned(rows.size, np.int16)
    flat[:] = rows.ravel()
    return Network(
        flat,
        costs.astype(np.int32).ravel(),
        np.stack([ties, ties.swapaxes(0, 1)], axis=-1).ravel(),
        around(math.isqrt(cells)),
        conflict_cost,
        _signatures(costs.size),
    )


@cache
def around(side: int) -> Int8s:
    steps = [(sign * down, sign * across) for down, across in OFFSETS for sign in (1, -1)]
    cells = [
        (y + down) * side + x + across
        if 0 <= y + down < side and 0 <= x + across < side
        else y * side + x
        for y in range(side)
        for x in range(side)
        for down, across in steps
    ]
    return np.array(cells, np.int8)


@cache
def _signatures(count: int) -> Int64s:
    return np.random.default_rng(0).integers(1 << 63, size=count, dtype=np.int64)


def read(path: Path) -> Network:
    stored = read_arrays(path)
    return network_of(stored["rows"], stored["costs"], stored["ties"], int(stored["conflict_cost"]))


@lru_cache(maxsize=4)
def network_for(side: int, variation: int) -> Network:
    """Variation 0 is as trained. The others differ from it a little, at random."""
    if not variation:
        return read(Path(__file__).with_name(f"{side}x{side}.npz"))
    network = network_for(side, 0)
    noise = np.random.default_rng(variation).normal(0, POINTS / 8, len(network.costs))
    return network._replace(costs=network.costs + noise.astype(np.int32))
