"""Few slides with nothing compiled: breadth-first from both ends, or else by shortcuts."""

import math

from solver.board import SLIDES
from solver.methods import shortcuts
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.tiles.paths import SLIDES_METRIC, path_through, runs_from
from solver.tiles.puzzle import TilePuzzle, slides_bound

Parents = dict[bytes, bytes | None]  # each board, with the one a slide nearer the root

_NEAR_BOARDS = 20_000  # to hold while finding out whether a board is nearly solved


def search(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    """The fewest slides on up to 10 cells."""
    return _from_both_ends(puzzle, stop, progress, math.inf)


def improve(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    """On any size. It improves on `progress.so_far`, which must have a solution."""
    best = progress.so_far.joined(Result(None, slides_bound(puzzle), metric=SLIDES_METRIC))
    best = best.joined(_from_both_ends(puzzle, stop, progress, _NEAR_BOARDS))
    return shortcuts.improve(puzzle, best, stop, progress)


def _from_both_ends(puzzle: TilePuzzle, stop: Stop, progress: Progress, most: float) -> Result:
    runs = runs_from(puzzle.size)
    layers = [[bytes(board.tiles)] for board in (puzzle.start, puzzle.goal)]
    trees: list[Parents] = [{root: None} for (root,) in layers]
    tallies = [progress.new_tally() for _ in trees]
    while not stop.requested and sum(map(len, trees)) < most:
        side = int(len(layers[1]) < len(layers[0]))
        parents = trees[side]
        others = trees[1 - side]
        layer = []
        tallies[side].append(len(layers[side]))
        for board in layers[side]:
            for run in runs[board.index(0)]:
                child = board
                for cell in run:
                    child = child.translate(SLIDES[child[cell]])
                    if child not in parents:
                        parents[child] = board
                        layer.append(child)
                        if child in others:
                            back, onward = (_stops(tree, child) for tree in trees)
                            return _result([*back[::-1], *onward[1:]], puzzle)
        layers[side] = layer
    return Result(None, sum(map(len, tallies)) + 1, metric=SLIDES_METRIC)


def _stops(parents: Parents, board: bytes) -> list[int]:
    """The blank's cell after each slide, from that board to the root."""
    cells = [board.index(0)]
    while parent := parents[board]:
        board = parent
        cells.append(board.index(0))
    return cells


def _result(stops: list[int], puzzle: TilePuzzle) -> Result:
    return Result(path_through(stops, puzzle.size), len(stops) - 1, metric=SLIDES_METRIC)
