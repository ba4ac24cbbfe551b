"""Few slides on any board, with no proof: beams look for shortcuts in the ordinary solution."""

from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from solver.board import Size, follow
from solver.puzzle.paths import (
    SLIDES_METRIC,
    BlankPath,
    move_ends,
    path_through,
    runs_from,
    without_backtracks,
)
from solver.puzzle.puzzle import Puzzle, slides_bound
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop

_FIRST_WIDTH, _WIDEST = 32, 8192
_STRETCH = (10, 32)  # the fewest and most slides that one beam tries to replace
_FAR_FIRST = 1.2  # the power of a tile's steps from home, which favours the far ones
_PARTED = 2.0  # what it costs that two tiles are not side by side as in the goal


def search(puzzle: Puzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    """It improves on `progress.so_far`, which must have a solution."""
    best = progress.so_far.joined(Result(None, slides_bound(puzzle), metric=SLIDES_METRIC))
    tally, random = np.frombuffer(progress.new_tally(best.length), np.int64), Random(0)
    width, failures = _FIRST_WIDTH, 0
    while best.path and width <= _WIDEST and not (best.proved or stop.requested):
        path, ends = best.path, [0, *move_ends(best.path, SLIDES_METRIC)]
        slides = min(random.randint(*_STRETCH), len(ends) - 1)
        skipped = random.randrange(len(ends) - slides)
        first, last = ends[skipped], ends[skipped + slides]
        before, after = (follow(puzzle.start, path[1 : end + 1]) for end in (first, last))
        stretch = Puzzle(before, after)
        failures += 1
        if stretch.start == stretch.goal:
            shortcut: BlankPath | None = path[first : first + 1]
        else:
            shortcut = _beam(stretch, width, slides - 1, stop, tally[skipped:])
        if shortcut:
            shorter = without_backtracks((*path[:first], *shortcut, *path[last + 1 :]))
            best = progress.so_far = best.joined(Result(shorter, metric=SLIDES_METRIC))
            failures = 0
        elif failures > len(ends) // 4:
            width, failures = 2 * width, 0
    return best


@cache
def _slides(size: Size) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """By the blank's cell and a slide: where the blank ends, and whence each tile comes."""
    ends, sources = [], []
    for blank, runs in enumerate(runs_from(size)):
        for run in runs:
            order, at = list(range(size.cells)), blank
            for cell in run:
                order[at], order[cell], at = order[cell], order[at], cell
                ends.append(cell)
                sources.append(order.copy())
    return np.reshape(ends, (size.cells, -1)), np.reshape(sources, (size.cells, -1, size.cells))


def _beam(
    puzzle: Puzzle, width: int, most: int, stop: Stop, tally: NDArray[np.int64]
) -> BlankPath | None:
    """Tiles are named by their homes, and boards are rows of an array."""
    size, cells, home = puzzle.size, np.arange(puzzle.size.cells), puzzle.goal.blank
    ends, sources = _slides(size)
    rows, columns = np.divmod(cells, size.width)
    steps = abs(rows - rows[:, None]) + abs(columns - columns[:, None])
    costs = (steps**_FAR_FIRST * (cells != home)).astype(np.float32)
    hashing = np.random.default_rng(0).random(size.cells)
    boards, blanks = np.array([puzzle.destinations()], np.int8), np.array([puzzle.start.blank])
    seen, trail = set[float](), []
    for depth in range(most):
        if stop.requested or not len(boards):
            break
        tally[depth] += len(boards)
        parents, stops = np.repeat(np.arange(len(boards)), ends.shape[1]), ends[blanks].ravel()
        children = boards[parents[:, None], sources[blanks].reshape(-1, size.cells)]
        scores = costs[cells, children].sum(axis=1)
        solved = scores == 0
        grids = children.reshape(-1, size.height, size.width)
        scores += _PARTED * (np.diff(grids, axis=2) != 1).sum(axis=(1, 2))
        scores += _PARTED * (np.diff(grids, axis=1) != size.width).sum(axis=(1, 2))
        order, kept = np.argsort(np.where(solved, -1, scores))[: 4 * width], list[int]()
        for child, key in zip(
            order.tolist(), (children[order] * hashing).sum(axis=1).tolist(), strict=True
        ):
            if key not in seen and len(kept) < width:
                seen.add(key)
                kept.append(child)
        boards, blanks = children[kept], stops[kept]
        trail.append((parents[kept], blanks))
        if solved.any():
            index, way = 0, []
            for links, places in reversed(trail):
                way.append(int(places[index]))
                index = links[index]
            return path_through([puzzle.start.blank, *way[::-1]], size)
    return None
