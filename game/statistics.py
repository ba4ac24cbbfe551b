"""A player's standing at one size and difficulty."""

from collections.abc import Sequence
from typing import NamedTuple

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


def rolling_averages(times: Sequence[float], span: int) -> list[float]:
    """The mean of each `span` games in a row, without their best and worst."""
    import numpy as np

    if len(times) < span:
        return []
    every = np.asarray(times, float)
    shifted = np.stack([every[k : len(every) - span + k + 1] for k in range(span)])
    return list(((shifted.sum(0) - shifted.min(0) - shifted.max(0)) / (span - 2)).tolist())


def average_of(times: Sequence[float], span: int) -> Average | None:
    averages = rolling_averages(times, span)
    return Average(averages[-1], min(averages)) if averages else None
