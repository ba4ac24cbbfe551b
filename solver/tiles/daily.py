"""The daily puzzle. The rule is in docs/playing.md, and must never change.

It uses SHA-256 and not `random`, whose numbers may differ between Pythons, and it asks no solver.
"""

from collections.abc import Callable
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import count

from solver.board import Board, follow, swapped
from solver.tiles.puzzle import TilePuzzle

_GOAL = Board(4, 4, (*range(1, 16), 0))
WALKS = (14, 20, 28, 36, 48, 70)  # Monday to Saturday; Sunday's board is fully shuffled


@lru_cache(maxsize=8)
def daily_puzzle(day: date) -> TilePuzzle:
    draws = (sha256(f"slidewise {day.isoformat()} {k}".encode()).digest() for k in count())

    def below(limit: int) -> int:
        return int.from_bytes(next(draws), "big") % limit

    while True:
        board = _walk(WALKS[day.weekday()], below) if day.weekday() < 6 else _shuffle(below)
        if board != _GOAL:
            return TilePuzzle(board, _GOAL)


def _walk(moves: int, below: Callable[[int], int]) -> Board:
    path = [15, 15]
    for _ in range(moves):
        cells = [c for c in range(16) if _GOAL.size.steps(c, path[-1]) == 1 and c != path[-2]]
        path.append(cells[below(len(cells))])
    return follow(_GOAL, path[2:])


def _shuffle(below: Callable[[int], int]) -> Board:
    unused = list(range(16))
    board = Board(4, 4, tuple(unused.pop(below(left)) for left in range(16, 0, -1)))
    if TilePuzzle(board, _GOAL).solvable():
        return board
    return swapped(board, board.tiles.index(1), board.tiles.index(2))
