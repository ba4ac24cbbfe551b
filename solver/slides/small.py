"""The fewest slides on up to 10 cells: breadth-first from both ends, until they meet."""

from solver.board import SLIDES
from solver.puzzle.paths import SLIDES_METRIC, path_through, runs_from
from solver.puzzle.puzzle import Puzzle
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop

Parents = dict[bytes, bytes | None]  # each board, with the one a slide nearer the root


def search(puzzle: Puzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    runs = runs_from(puzzle.size)
    layers = [[bytes(board.tiles)] for board in (puzzle.start, puzzle.goal)]
    trees: list[Parents] = [{root: None} for (root,) in layers]
    tallies = [progress.new_tally() for _ in trees]
    while not stop.requested:
        side = int(len(layers[1]) < len(layers[0]))
        parents, others, layer = trees[side], trees[1 - side], []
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


def _result(stops: list[int], puzzle: Puzzle) -> Result:
    return Result(path_through(stops, puzzle.size), len(stops) - 1, metric=SLIDES_METRIC)
