"""A* with the caller's heuristic, as the textbook has it: with a priority queue.

Nothing is known of that heuristic, so a board is examined again if a shorter way to it turns up.
Ties are broken as in `astar.py`, so the same heuristic examines the same boards there and here.
"""

import math
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from numbers import Real

from solver.bfs import MEMORY_LIMIT, only_visited, path_to
from solver.board import SLIDES, neighbours
from solver.runtime.memory import CHECK_EVERY, memory_guard
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.tiles.puzzle import TilePuzzle, lower_bound

Heuristic = Callable[[tuple[int, ...], tuple[int, ...]], float]  # of the tiles and the goal's


def search(
    puzzle: TilePuzzle, stop: Stop, progress: Progress, threads: int, heuristic: Heuristic
) -> Result:
    beside = neighbours(puzzle.size)
    board = bytes(puzzle.start.tiles)
    goal = bytes(puzzle.goal.tiles)
    parents = only_visited(board)
    depths = {board: 0}  # of the boards that have been examined
    estimates: dict[bytes, float] = {}
    queue: list[tuple[float, int, int, bytes, bytes]] = []
    newest_first = count(0, -1)
    tally = progress.new_tally()
    depth = examined = 0
    with memory_guard([*parents, depths, estimates], [queue], MEMORY_LIMIT, progress) as check:
        while board != goal:
            if examined % CHECK_EVERY == 0:
                check()
            if stop.requested:
                return Result(None, lower_bound(puzzle))
            if depth == len(tally):
                tally.append(0)
            tally[depth] += 1
            examined += 1
            for cell in beside[board.index(0)]:
                child = board.translate(SLIDES[board[cell]])
                if depth + 1 < depths.get(child, math.inf):
                    if child not in estimates:
                        estimate = heuristic(tuple(child), puzzle.goal.tiles)
                        estimates[child] = checked_estimate(estimate)
                    total = depth + 1 + estimates[child]
                    heappush(queue, (total, next(newest_first), depth + 1, child, board))
            while depth >= depths.get(board, math.inf):
                _, _, depth, board, parent = heappop(queue)
            depths[board] = depth
            parents[board.index(0)][board] = parent
        return Result(path_to(parents, goal), lower_bound(puzzle))


def checked_estimate(estimate: object) -> float:
    if not isinstance(estimate, Real) or math.isnan(estimate):
        raise ValueError(f"The heuristic must return a number, and it returned {estimate!r}.")
    return float(estimate)
