"""Greedy search: always take the board with the fewest misplaced tiles. Quick, but not shortest."""

from collections import deque

from solver.board import cells_by_tile, neighbours
from solver.errors import LimitError
from solver.methods import rows
from solver.methods.visited import CHECK_EVERY, SWAPS, TABLES, Visited
from solver.puzzle import Puzzle
from solver.puzzle.bounds import lower_bound
from solver.runtime.progress import Monitor

# Enough for any 4×4 met so far. On large boards the count of misplaced tiles leads nowhere.
_MEMORY_LIMIT = 100_000_000


def misplaced(puzzle: Puzzle) -> int:
    """How many tiles are not at home. The blank is not a tile."""
    pairs = zip(puzzle.start.tiles, puzzle.goal.tiles, strict=True)
    return sum(tile not in (0, wanted) for tile, wanted in pairs)


def search(puzzle: Puzzle, monitor: Monitor) -> None:
    monitor.prove(lower_bound(puzzle))
    try:
        with Visited(puzzle.start, monitor, _MEMORY_LIMIT) as visited:
            _search(puzzle, monitor, visited)
    except LimitError:
        monitor.offer(rows.construct(puzzle), "rows")


def _search(puzzle: Puzzle, monitor: Monitor, visited: Visited) -> None:
    beside, homes, seen = neighbours(puzzle.size), cells_by_tile(puzzle.goal), visited.tables
    tally, examined, wrong = monitor.new_tally(), 0, misplaced(puzzle)
    queues: list[deque[tuple[bytes, int]]] = [deque() for _ in homes]  # by misplaced tiles
    queues[wrong].append((visited.start, 0))
    while wrong:
        if examined % CHECK_EVERY == 0:
            visited.check_limits()
        board, depth = queues[wrong].popleft()
        if depth == len(tally):
            tally.append(0)
        tally[depth] += 1
        examined += 1
        blank = board.index(0)
        for cell in beside[blank]:
            tile = board[cell]
            child = board.translate(SWAPS[tile])
            if child not in (table := seen[hash(child) % TABLES]):
                table[child] = blank
                change = (cell == homes[tile]) - (blank == homes[tile])
                queues[wrong + change].append((child, depth + 1))
        wrong -= 1  # no child is more than one tile better
        while not queues[wrong]:
            wrong += 1
    monitor.offer(visited.path_to(queues[0][0][0]))
