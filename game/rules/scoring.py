"""A player's standing at one size and difficulty."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

TREND_GAMES = 100


class Average(NamedTuple):
    latest: float
    best: float


class Standing(NamedTuple):
    games: int = 0  # marked ones included
    best_time: float | None = None
    fewest_moves: int | None = None
    best_pace: float | None = None  # tiles a second
    average_of_5: Average | None = None
    average_of_12: Average | None = None
    trend: Sequence[float] = ()  # the latest times, oldest first
    trend_of_5: Sequence[float] = ()


def rolling_averages(times: Sequence[float], span: int) -> "NDArray[np.float64]":
    """The mean of each `span` games in a row, without their best and worst."""
    import numpy as np  # kept off the way to the first frame

    every, runs = np.asarray(times, float), max(len(times) - span + 1, 0)
    total, best, worst = np.tile(every[:runs], (3, 1))
    for later in (every[k : k + runs] for k in range(1, span)):
        total += later
        np.minimum(best, later, out=best)
        np.maximum(worst, later, out=worst)
    return np.asarray((total - best - worst) / (span - 2), np.float64)


def average_of(times: Sequence[float], span: int) -> Average | None:
    averages = rolling_averages(times, span)
    return Average(float(averages[-1]), float(averages.min())) if len(averages) else None


def stars(moves: int, shortest: int, cells: int, helped: bool) -> int:
    """Going row by row, which takes a little over twice the shortest, earns two."""
    if helped or moves > 3 * shortest + 2 * cells:
        return 1
    return 3 if moves <= 1.4 * shortest + 2 else 2
