"""How games are judged: their kinds, averages and stars."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules.modes import MODES
from solver.board import Size

SPANS = (5, 12, 50, 100)
DNF = math.inf  # as a score, it ranks worst
_WINDOWS_AT_ONCE = 4096


class Kind(NamedTuple):
    """Games of one kind share their records and averages."""

    width: int
    height: int
    difficulty: str
    mode: str = "classic"
    boards: int = 1

    def __str__(self) -> str:
        size, mode = Size(self.width, self.height), MODES.get(self.mode)
        if mode is None or self.mode == "classic":
            return f"{self.difficulty.title()} {size}"
        level = "" if self.difficulty == "random" else f", {self.difficulty}"
        return f"{mode.label} {size}{level}{f', {self.boards} boards' * mode.counted}"


def rolling_averages(scores: Sequence[float], span: int) -> NDArray[np.float64]:
    """For each `span` games in a row, the mean without the best and worst 5%, rounded up.
    A DNF that is left makes the average a DNF."""
    if len(scores) < span:
        return np.empty(0)
    windows = np.lib.stride_tricks.sliding_window_view(np.asarray(scores, float), span)
    trim, parts = -(-span // 20), np.array_split(windows, len(windows) // _WINDOWS_AT_ONCE + 1)
    sums = np.concatenate([np.sort(part)[:, trim:-trim].sum(axis=1) for part in parts])
    return np.asarray(sums / (span - 2 * trim), np.float64)


def latest_average(scores: Sequence[float], span: int) -> float | None:
    return best_average(scores[-span:], span)


def best_average(scores: Sequence[float], span: int) -> float | None:
    return float(rolling_averages(scores, span).min()) if len(scores) >= span else None


def stars(moves: int, shortest: int, cells: int, helped: bool) -> int:
    """Going row by row, which takes a little over twice the shortest, earns two."""
    if helped or moves > 3 * shortest + 2 * cells:
        return 1
    return 3 if moves <= 1.4 * shortest + 2 else 2
