"""How a beam judges boards."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver.board import Size
from solver.kernels.grid_bfs import Scoring

_POINTS_A_STEP = 16
_SIGNATURES = np.random.default_rng(0).integers(1 << 63, size=1 << 14, dtype=np.int64)


class Taste(NamedTuple):
    power: float  # above 1, one distant tile counts for more than several near ones
    outer: float  # the extra weight of the tiles whose homes are farthest from the blank's
    diagonal: float
    away: float  # the price of not being home at all
    conflict: float
    curve: float = 1


TASTES = [Taste(1.3, 0, 0, 0, 2)]


@lru_cache(maxsize=32)
def scoring_for(size: Size, blank_home: int, taste: Taste) -> Scoring:
    rows, columns = np.divmod(np.arange(size.cells), size.width)
    down, across = abs(rows[:, None] - rows), abs(columns[:, None] - columns)
    steps = down + across - taste.diagonal * np.minimum(down, across)
    ring = np.maximum(down, across)[blank_home] + .3*np.minimum(down, across)[blank_home]
    weight = 1 + taste.outer * (ring / ring.max()) ** taste.curve
    costs = np.zeros((128, 128), np.int32)
    costs[: size.cells, : size.cells] = np.rint(
        _POINTS_A_STEP * (weight / weight.mean())[:, None] * (steps**taste.power + taste.away * (steps > 0))
    )
    return Scoring(costs.ravel(), _SIGNATURES, round(_POINTS_A_STEP * taste.conflict))
