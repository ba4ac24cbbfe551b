"""A*: always take the board whose depth plus estimated distance is least.

A move raises that total by 0, 1 or 2, so three stacks do the work of a priority queue. It never
lowers it, so a board is first taken at its true depth.
"""

import math
from array import array
from collections.abc import Callable
from operator import ne

from solver.bfs import MEMORY_LIMIT, only_visited, path_to
from solver.board import SLIDES, cells_by_tile, neighbours
from solver.runtime.memory import CHECK_EVERY, memory_guard
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.tiles.puzzle import TilePuzzle, conflicts_of


def search(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    return _search(puzzle, stop, progress, puzzle.size.steps)


def search_briefly(puzzle: TilePuzzle, stop: Stop, progress: Progress, boards: int) -> Result:
    """It gives up after examining about that many boards."""
    return _search(puzzle, stop, progress, puzzle.size.steps, most=boards)


def by_misplaced(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    return _search(puzzle, stop, progress, ne)


def by_conflicts(puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    size = puzzle.size
    homes = cells_by_tile(puzzle.goal)

    def detours(board: bytes) -> int:
        tiles = ((cell, homes[tile]) for cell, tile in enumerate(board) if tile)
        return 2 * conflicts_of(tiles, size.width)

    return _search(puzzle, stop, progress, size.steps, detours)


def _search(
    puzzle: TilePuzzle,
    stop: Stop,
    progress: Progress,
    cost: Callable[[int, int], int],
    extra: Callable[[bytes], int] | None = None,
    most: float = math.inf,
) -> Result:
    """The estimate is each tile's `cost` from its cell to its home, plus the board's `extra`."""
    beside = neighbours(puzzle.size)
    goal = bytes(puzzle.goal.tiles)
    costs = [[cost(cell, home) for cell in range(len(goal))] for home in cells_by_tile(puzzle.goal)]
    parents = only_visited(bytes(puzzle.start.tiles))
    tally = progress.new_tally()
    # By how much they raise the total: moves yet to be made, as a board and (depth << 8) | cell.
    stacks = [(list[bytes](), array("i")) for _ in range(3)]
    board = bytes(puzzle.start.tiles)
    blank = puzzle.start.blank
    came_from = -1
    total = sum(costs[tile][cell] for cell, tile in enumerate(board) if tile)
    total += extra(board) if extra else 0
    depth = examined = 0
    with memory_guard(parents, [stack[0] for stack in stacks], MEMORY_LIMIT, progress) as check:
        while board != goal:
            if examined % CHECK_EVERY == 0:
                check()
                progress.offer(Result(None, total))
                if stop.requested or examined >= most:
                    return Result(None, total)
            if depth == len(tally):
                tally.append(0)
            tally[depth] += 1
            examined += 1
            before = extra(board) if extra else 0
            for cell in beside[blank]:
                if cell != came_from:
                    tile = board[cell]
                    rise = 1 + costs[tile][blank] - costs[tile][cell]
                    if extra:
                        rise += extra(board.translate(SLIDES[tile])) - before
                    boards, moves = stacks[rise]
                    boards.append(board)
                    moves.append((depth << 8) | cell)
            while board in parents[blank]:
                while not stacks[0][0]:
                    stacks.append(stacks.pop(0))
                    total += 1
                boards, moves = stacks[0]
                parent = boards.pop()
                move = moves.pop()
                depth = (move >> 8) + 1
                blank = move & 0xFF
                board = parent.translate(SLIDES[parent[blank]])
            parents[blank][board] = parent
            came_from = parent.index(0)
        return Result.shortest(path_to(parents, goal))
