"""A*: always take the board whose depth plus Manhattan distance is least.

A move changes that total by 0 or 2, so two stacks do the work of a priority queue.
"""

from array import array

from solver.bfs import MEMORY_LIMIT, SLIDES, only_visited, path_to
from solver.board import cells_by_tile, neighbours
from solver.puzzle import Puzzle
from solver.runtime.memory import CHECK_EVERY, memory_guard
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop


def search(puzzle: Puzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    size, parents, tally = puzzle.size, only_visited(puzzle.start), progress.new_tally()
    beside, goal, total = neighbours(size), bytes(puzzle.goal.tiles), puzzle.manhattan()
    steps = [
        [size.steps(c, home) for c in range(size.cells)] for home in cells_by_tile(puzzle.goal)
    ]
    # An entry is a move yet to be made, in parallel stacks: its board, and depth << 8 | cell.
    now: tuple[list[bytes], array[int]] = ([], array("i"))
    later: tuple[list[bytes], array[int]] = ([], array("i"))
    board, depth, blank, came_from, examined = (
        bytes(puzzle.start.tiles),
        0,
        puzzle.start.blank,
        -1,
        0,
    )
    with memory_guard(parents, (now[0], later[0]), MEMORY_LIMIT, progress) as check_memory:
        while board != goal:
            if examined % CHECK_EVERY == 0:
                check_memory()
                progress.so_far = Result(None, total)
                if stop.requested:
                    return progress.so_far
            if depth == len(tally):
                tally.append(0)
            tally[depth] += 1
            examined += 1
            for cell in beside[blank]:
                if cell != came_from:
                    to_home = steps[board[cell]]
                    boards, moves = now if to_home[blank] < to_home[cell] else later
                    boards.append(board)
                    moves.append((depth << 8) | cell)
            while board in parents[blank]:
                if not now[0]:
                    now, later, total = later, now, total + 2
                parent, move = now[0].pop(), now[1].pop()
                depth, blank = (move >> 8) + 1, move & 0xFF
                board = parent.translate(SLIDES[parent[blank]])
            parents[blank][board], came_from = parent, parent.index(0)
        return Result.shortest(path_to(parents, goal))
