"""Plays a solution in the terminal."""

import sys
import time
from collections.abc import Iterator

from solver.board import Board, follow
from solver.solution import Solution

_SECONDS_A_MOVE = 0.3
_LONGEST_SHOW = 40  # seconds; a long solution is played faster


def _picture(board: Board) -> str:
    digits = len(str(board.size.cells - 1))
    return "\n".join(" ".join(f"{tile or '.':>{digits}}" for tile in row) for row in board.rows)


def _frames(board: Board, solution: Solution) -> Iterator[str]:
    yield f"Start\n{_picture(board)}\n"
    for move, cell in enumerate(solution.blank_path[1:], 1):
        slide = f"{board.tiles[cell]} {solution.directions[move - 1]}"
        board = follow(board, [cell])
        yield f"Move {move} of {solution.moves}: {slide}\n{_picture(board)}\n"


def watch(board: Board, solution: Solution) -> None:
    """In a terminal each board replaces the last. In a pipe they follow each other at once."""
    if not sys.stdout.isatty():
        print(*_frames(board, solution), sep="\n")
        return
    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False) as live:
        for frame in _frames(board, solution):
            live.update(Text(frame), refresh=True)
            time.sleep(min(_SECONDS_A_MOVE, _LONGEST_SHOW / max(solution.moves, 1)))
