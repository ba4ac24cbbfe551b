"""Greedy search: always take the board with the fewest misplaced tiles. Quick, but not shortest."""

from collections import deque

from solver.bfs import only_visited, path_to
from solver.board import SLIDES, cells_by_tile, neighbours
from solver.errors import LimitError
from solver.methods import human
from solver.runtime.memory import CHECK_EVERY, memory_guard
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.tiles.paths import BlankPath
from solver.tiles.puzzle import TilePuzzle, lower_bound

# Enough for any 4×4 met so far. On large boards the count of misplaced tiles leads nowhere.
_MEMORY_LIMIT = 100_000_000


def misplaced(puzzle: TilePuzzle) -> int:
    """How many tiles are not at home. The blank is not a tile."""
    pairs = zip(puzzle.start.tiles, puzzle.goal.tiles, strict=True)
    return sum(tile not in (0, wanted) for tile, wanted in pairs)


def search(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    try:
        return Result(_greedy_path(puzzle, stop, progress), lower_bound(puzzle))
    except LimitError:
        return human.construct(puzzle)


def _greedy_path(puzzle: TilePuzzle, stop: Stop, progress: Progress) -> BlankPath | None:
    beside = neighbours(puzzle.size)
    homes = cells_by_tile(puzzle.goal)
    parents = only_visited(bytes(puzzle.start.tiles))
    tally = progress.new_tally()
    examined = 0
    wrong = misplaced(puzzle)
    queues: list[deque[tuple[bytes, int]]] = [deque() for _ in homes]  # by misplaced tiles
    queues[wrong].append((bytes(puzzle.start.tiles), 0))
    with memory_guard(parents, queues, _MEMORY_LIMIT, progress) as check_memory:
        while wrong:
            if examined % CHECK_EVERY == 0:
                check_memory()
                if stop.requested:
                    return None
            board, depth = queues[wrong].popleft()
            if depth == len(tally):
                tally.append(0)
            tally[depth] += 1
            examined += 1
            blank = board.index(0)
            for cell in beside[blank]:
                tile = board[cell]
                child = board.translate(SLIDES[tile])
                if child not in parents[cell]:
                    parents[cell][child] = board
                    change = (cell == homes[tile]) - (blank == homes[tile])
                    queues[wrong + change].append((child, depth + 1))
            wrong -= 1  # no child is more than one tile better
            while not queues[wrong]:
                wrong += 1
        return path_to(parents, queues[0][0][0])
