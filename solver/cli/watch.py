"""Plays a solution in the terminal."""

import os
import sys
import time

from solver.board import Board, follow
from solver.solution import Solution

_SECONDS_A_MOVE = 0.3
_LONGEST_SHOW = 40  # seconds; a long solution is played faster


def _picture(board: Board) -> str:
    digits = len(str(board.size.cells - 1))
    return "\n".join(" ".join(f"{tile or '.':>{digits}}" for tile in row) for row in board.rows)


def watch(board: Board, solution: Solution) -> None:
    """In a terminal each board replaces the last. In a pipe they follow each other at once."""
    live = sys.stdout.isatty()
    if live and sys.platform == "win32":
        os.system("")  # has the side effect of switching escape codes on
    print(f"Start\n{_picture(board)}\n", flush=True)
    for move, cell in enumerate(solution.blank_path[1:], 1):
        if live:
            time.sleep(min(_SECONDS_A_MOVE, _LONGEST_SHOW / solution.moves))
            print(f"\x1b[{board.height + 2}A\x1b[J", end="")
        caption = (
            f"Move {move} of {solution.moves}: {board.tiles[cell]} {solution.directions[move - 1]}"
        )
        board = follow(board, [cell])
        print(f"{caption}\n{_picture(board)}\n", flush=True)
