"""Improves a solution of any board, with no proof: beams look for shortcuts in stretches of it."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.board import Size, follow
from solver.methods import astar, human
from solver.puzzle import without_backtracks
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.tiles.paths import (
    SLIDES_METRIC,
    TILES_METRIC,
    BlankPath,
    move_ends,
    path_through,
    runs_from,
)
from solver.tiles.puzzle import TilePuzzle


class _Tuning(NamedTuple):
    fewest: int  # moves that one beam tries to replace
    most: int
    first_width: int
    parted: float  # what it costs that two tiles are not side by side as in the goal


_TUNINGS = {TILES_METRIC: _Tuning(30, 150, 64, 0.3), SLIDES_METRIC: _Tuning(10, 32, 32, 2.0)}
_WIDEST = 8192
_FAR_FIRST = 1.2  # the power of a tile's steps from home, which favours the far ones
_NEAR_BOARDS = 30_000  # that A* may examine, which is enough for a board that is nearly solved


def search(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    """Few moves on a large board. It has a solution however soon it is stopped."""
    best = human.construct(puzzle)
    progress.offer(best)
    best = best.joined(astar.search_briefly(puzzle, stop, progress, _NEAR_BOARDS))
    return improve(puzzle, best, stop, progress)


def improve(puzzle: TilePuzzle, best: Result, stop: Stop, progress: Progress) -> Result:
    """The beams grow wider whenever they stop finding anything."""
    progress.offer(best)
    tally = np.frombuffer(progress.new_tally(best.length), np.int64)
    random = Random(0)
    tuning = _TUNINGS[best.metric]
    width = tuning.first_width
    failures = 0
    while best.path and width <= _WIDEST and not (best.proved or stop.requested):
        path = best.path
        ends = [0, *move_ends(path, best.metric)]
        moves = min(random.randint(tuning.fewest, tuning.most), best.length)
        skipped = random.randint(0, best.length - moves)
        first, last = ends[skipped], ends[skipped + moves]
        before = follow(puzzle.start, path[1 : first + 1])
        after = follow(before, path[first + 1 : last + 1])
        shortcut = _beam(
            TilePuzzle(before, after), best.metric, width, moves - 1, stop, tally[skipped:]
        )
        if shortcut:
            shorter = without_backtracks((*path[:first], *shortcut, *path[last + 1 :]))
            best = best.joined(Result(shorter, metric=best.metric))
            progress.offer(best)
            failures = 0
        else:
            failures += 1
        if failures > 2.5 * best.length / tuning.fewest:
            width *= 2
            failures = 0
    return best


@cache
def _moves(size: Size, metric: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """By the blank's cell and a move: where the blank ends, and whence each tile comes."""
    ends = []
    sources = []
    for blank, runs in enumerate(runs_from(size)):
        if metric == TILES_METRIC:  # at an edge a move is repeated, so that each cell has four
            runs = [run[:1] for run in 2 * runs][:4]
        for run in runs:
            order = list(range(size.cells))
            for at, cell in zip([blank, *run], run, strict=False):
                order[at], order[cell] = order[cell], order[at]
                ends.append(cell)
                sources.append(order.copy())
    return np.reshape(ends, (size.cells, -1)), np.reshape(sources, (size.cells, -1, size.cells))


def _beam(
    puzzle: TilePuzzle, metric: str, width: int, most: int, stop: Stop, tally: NDArray[np.int64]
) -> BlankPath | None:
    """Tiles are named by their homes, and boards are rows of an array."""
    if puzzle.start == puzzle.goal:
        return (puzzle.start.blank,)
    size = puzzle.size
    cells = np.arange(size.cells)
    ends, sources = _moves(size, metric)
    rows, columns = np.divmod(cells, size.width)
    steps = abs(rows - rows[:, None]) + abs(columns - columns[:, None])
    costs = (steps**_FAR_FIRST * (cells != puzzle.goal.blank)).astype(np.float32)
    parted = _TUNINGS[metric].parted
    hashing = np.random.default_rng(0).random(size.cells)
    boards = np.array([puzzle.destinations()], np.int8)
    blanks = np.array([puzzle.start.blank])
    seen: set[float] = set()
    trail = []
    for depth in range(most):
        if stop.requested or not len(boards):
            break
        tally[depth] += len(boards)
        parents = np.repeat(np.arange(len(boards)), ends.shape[1])
        children = boards[parents[:, None], sources[blanks].reshape(-1, size.cells)]
        scores = costs[cells, children].sum(axis=1)
        solved = scores == 0
        grids = children.reshape(-1, size.height, size.width)
        scores += parted * (np.diff(grids, axis=2) != 1).sum(axis=(1, 2))
        scores += parted * (np.diff(grids, axis=1) != size.width).sum(axis=(1, 2))
        order = np.argsort(np.where(solved, -1, scores))[: 4 * width]
        keys = (children[order] * hashing).sum(axis=1)
        kept: list[int] = []
        for child, key in zip(order.tolist(), keys.tolist(), strict=True):
            if key not in seen and len(kept) < width:
                seen.add(key)
                kept.append(child)
        boards = children[kept]
        blanks = ends[blanks].ravel()[kept]
        trail.append((parents[kept], blanks))
        if solved.any():
            return path_through([puzzle.start.blank, *_stops_of_first(trail)], size)
    return None


def _stops_of_first(trail: list[tuple[NDArray[np.intp], NDArray[np.intp]]]) -> list[int]:
    """The blank's cell after each move that led to the first board of the last layer."""
    index = 0
    stops = []
    for parents, blanks in reversed(trail):
        stops.append(int(blanks[index]))
        index = parents[index]
    return stops[::-1]
