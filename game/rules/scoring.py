"""How games are judged: their categories, averages, stars and splits."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules.modes import MODES
from solver.board import Size
from solver.language import phrase, tr
from solver.tiles.puzzle import TilePuzzle

SPANS = (5, 12, 50, 100)
DNF = math.inf  # as a score, it ranks worst
_WINDOWS_AT_ONCE = 4096


class Category(NamedTuple):
    """Games of one category share their records and averages."""

    width: int
    height: int
    difficulty: str
    mode: str = "classic"
    boards: int = 1
    own: bool = False  # typed in, read from elsewhere or played on, and not dealt

    def __str__(self) -> str:
        size = Size(self.width, self.height)
        if self.own:
            return tr("Your {size}", size=size)
        return MODES[self.mode].name(size, self.difficulty, self.boards)


def _trim(span: int) -> int:
    return math.ceil(span / 20)


def dropped(scores: Sequence[float]) -> list[int]:
    """The places of the scores that their average leaves out."""
    order = sorted(range(len(scores)), key=scores.__getitem__)
    trim = _trim(len(scores))
    return order[:trim] + order[-trim:]


def rolling_averages(scores: Sequence[float], span: int) -> NDArray[np.float64]:
    """For each `span` games in a row, the mean without the best and worst 5%, rounded up.
    A DNF that is left makes the average a DNF."""
    if len(scores) < span:
        return np.empty(0)
    windows = np.lib.stride_tricks.sliding_window_view(np.asarray(scores, float), span)
    trim = _trim(span)
    parts = np.array_split(windows, len(windows) // _WINDOWS_AT_ONCE + 1)
    sums = np.concatenate([np.sort(part)[:, trim:-trim].sum(axis=1) for part in parts])
    return np.asarray(sums / (span - 2 * trim), np.float64)


def latest_average(scores: Sequence[float], span: int) -> float | None:
    return best_average(scores[-span:], span)


def best_average(scores: Sequence[float], span: int) -> float | None:
    return float(rolling_averages(scores, span).min()) if len(scores) >= span else None


def moves_for_stars(shortest: int, cells: int) -> dict[int, int]:
    """The most that earn two stars, and three. Going row by row earns two."""
    return {2: 3 * shortest + 2 * cells, 3: int(1.4 * shortest + 2)}


def stars(moves: int, needs: Mapping[int, int], most: int = 3) -> int:
    """The stars for that many moves. `needs` has the most moves that earn two stars, and three."""
    return min(max((stars for stars in needs if moves <= needs[stars]), default=1), most)


def stage_ends(
    puzzle: TilePuzzle, full_path: Sequence[int], stages: Iterable[Sequence[int]]
) -> list[int]:
    """For each stage's cells, how many moves it took until they and all before them were right."""
    tiles = list(puzzle.start.tiles)
    goal = puzzle.goal.tiles
    last_move = len(full_path) - 1
    made = 0
    cells: list[int] = []
    ends = []
    for stage in stages:
        cells = [*stage, *cells]  # the newest first, since they are the likeliest to be wrong
        while made < last_move and any(tiles[cell] != goal[cell] for cell in cells):
            blank, cell = full_path[made : made + 2]
            tiles[blank], tiles[cell] = tiles[cell], 0
            made += 1
        ends.append(made)
    return [*ends[:-1], last_move]


def seconds_between(times: Sequence[int], first: int, last: int) -> float:
    """The seconds from when one number of moves had been made until another had."""
    before, after = (times[count - 1] if count else 0 for count in (first, last))
    return (after - before) / 1000


def splits(
    puzzle: TilePuzzle, full_path: Sequence[int], times: Sequence[int], by: str
) -> dict[str, float]:
    """Seconds for each of the "rows", or each "fringe". The last two are solved together."""
    width, height = puzzle.size
    last = max((height if by == "rows" else min(width, height)) - 2, 0)
    stages: list[list[int]] = [[] for _ in range(last + 1)]
    for cell, tile in enumerate(puzzle.goal.tiles):
        row, column = divmod(cell, width)
        if tile:
            stages[min(row if by == "rows" else min(row, column), last)].append(cell)
    name = phrase("Row {number}") if by == "rows" else phrase("Fringe {number}")
    names = [*(tr(name, number=number) for number in range(1, last + 1)), tr("The rest")]
    ends = pairwise([0, *stage_ends(puzzle, full_path, stages)])
    return {name: seconds_between(times, *span) for name, span in zip(names, ends, strict=True)}
