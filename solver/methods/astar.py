"""A*: always take the board whose depth plus Manhattan distance is least.

A move changes that total by 0 or 2, so two stacks do the work of a priority queue.
"""

from array import array

from solver.board import cells_by_tile, neighbours
from solver.methods.visited import CHECK_EVERY, MEMORY_LIMIT, SWAPS, TABLES, Visited
from solver.puzzle import Puzzle
from solver.runtime.progress import Monitor


def search(puzzle: Puzzle, monitor: Monitor) -> None:
    with Visited(puzzle.start, monitor, MEMORY_LIMIT) as visited:
        _search(puzzle, monitor, visited)


def _search(puzzle: Puzzle, monitor: Monitor, visited: Visited) -> None:
    size, seen, tally = puzzle.size, visited.tables, monitor.new_tally()
    beside, goal, total = neighbours(size), bytes(puzzle.goal.tiles), puzzle.manhattan()
    steps = [
        [size.steps(c, home) for c in range(size.cells)] for home in cells_by_tile(puzzle.goal)
    ]
    # An entry is a move yet to be made, in parallel stacks: its board, and depth << 8 | cell.
    now: tuple[list[bytes], array[int]] = ([], array("i"))
    later: tuple[list[bytes], array[int]] = ([], array("i"))
    monitor.prove(total)
    board, depth, blank, came_from, examined = visited.start, 0, puzzle.start.blank, -1, 0
    while board != goal:
        if examined % CHECK_EVERY == 0:
            visited.check_limits()
        if depth == len(tally):
            tally.append(0)
        tally[depth] += 1
        examined += 1
        for cell in beside[blank]:
            if cell != came_from:
                to_home = steps[board[cell]]
                boards, moves = now if to_home[blank] < to_home[cell] else later
                boards.append(board)
                moves.append(depth << 8 | cell)
        while board in (table := seen[hash(board) % TABLES]):
            if not now[0]:
                now, later, total = later, now, total + 2
                monitor.prove(total)
            parent, move = now[0].pop(), now[1].pop()
            depth, blank = (move >> 8) + 1, move & 255
            board = parent.translate(SWAPS[parent[blank]])
        came_from = table[board] = parent.index(0)
    monitor.conclude(visited.path_to(goal))
