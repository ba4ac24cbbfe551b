"""Breadth-first search with no pruning: every board at one depth, then every board at the next."""

from solver.board import neighbours
from solver.methods.visited import CHECK_EVERY, MEMORY_LIMIT, SWAPS, TABLES, Visited
from solver.puzzle import Puzzle
from solver.runtime.progress import Monitor
from solver.searches import RANKED_CELLS


def search(puzzle: Puzzle, monitor: Monitor) -> None:
    if puzzle.size.cells <= RANKED_CELLS:
        from solver.methods import ranked

        ranked.search(puzzle, monitor)
    else:
        with Visited(puzzle.start, monitor, MEMORY_LIMIT) as visited:
            _search_hashed(puzzle, monitor, visited)


def _search_hashed(puzzle: Puzzle, monitor: Monitor, visited: Visited) -> None:
    beside, seen, tally = neighbours(puzzle.size), visited.tables, monitor.new_tally()
    goal, layer = bytes(puzzle.goal.tiles), [visited.start]
    while True:
        tally.append(0)
        monitor.prove(len(tally))
        parents, layer = layer, []
        for first in range(0, len(parents), CHECK_EVERY):
            visited.check_limits()
            for board in parents[first : first + CHECK_EVERY]:
                blank = board.index(0)
                tally[-1] += 1
                for cell in beside[blank]:
                    child = board.translate(SWAPS[board[cell]])
                    if child not in (table := seen[hash(child) % TABLES]):
                        table[child] = blank
                        layer.append(child)
                        if child == goal:
                            monitor.conclude(visited.path_to(goal))
                            return
