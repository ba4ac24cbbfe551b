"""A*: always take the board whose depth plus Manhattan distance is least.

A move changes that total by 0 or 2, so two stacks do the work of a priority queue. The other
heuristics, which are there to compare it with, take the same search with a stack for each total.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable
from itertools import starmap
from operator import ne

from solver.bfs import MEMORY_LIMIT, SLIDES, Parents, only_visited, path_to
from solver.board import cells_by_tile, neighbours
from solver.puzzle import Puzzle
from solver.puzzle.bounds import conflicts_of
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


def by_misplaced(puzzle: Puzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    goal = puzzle.goal.tiles

    def misplaced(board: bytes) -> int:
        return sum(map(ne, board, goal)) - (board[goal.index(0)] != 0)  # the blank is no tile

    return _search_by(misplaced, puzzle, stop, progress)


def by_conflicts(puzzle: Puzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    size, homes = puzzle.size, cells_by_tile(puzzle.goal)

    def bound(board: bytes) -> int:
        tiles = [(cell, homes[tile]) for cell, tile in enumerate(board) if tile]
        return sum(starmap(size.steps, tiles)) + 2 * conflicts_of(tiles, size.width)

    return _search_by(bound, puzzle, stop, progress)


def _search_by(
    estimate: Callable[[bytes], int], puzzle: Puzzle, stop: Stop, progress: Progress
) -> Result:
    """No move lowers the estimate by over 1, so a board is first taken at its true depth."""
    start, goal, beside = (
        bytes(puzzle.start.tiles),
        bytes(puzzle.goal.tiles),
        neighbours(puzzle.size),
    )
    parents: Parents = [{} for _ in start]
    total, tally, examined = estimate(start), progress.new_tally(), 0
    stacks: dict[int, list[tuple[bytes, bytes | None, int]]] = defaultdict(list)
    stacks[total].append((start, None, 0))
    # The stacks hold about twice as much as the tables, which alone are measured.
    with memory_guard(parents, [], MEMORY_LIMIT // 3, progress) as check_memory:
        while goal not in parents[puzzle.goal.blank]:
            while not stacks[total]:
                total += 1
            board, parent, depth = stacks[total].pop()
            if board in parents[blank := board.index(0)]:
                continue
            parents[blank][board] = parent
            if examined % CHECK_EVERY == 0:
                check_memory()
                if stop.requested:
                    return Result(None, total)
            if board != goal:
                tally.extend([0] * (depth + 1 - len(tally)))
                tally[depth] += 1
                examined += 1
            for cell in beside[blank]:
                if (child := board.translate(SLIDES[board[cell]])) not in parents[cell]:
                    stacks[depth + 1 + estimate(child)].append((child, board, depth + 1))
        return Result.shortest(path_to(parents, goal))
