"""Shortest solutions to sliding-tile puzzles.

docs/glossary.md says what each word means.
The names below are the public interface. The modules behind them may change.
"""

from solver.analysis.difficulty import shuffle
from solver.board import Board
from solver.errors import InvalidBoardError, LimitError, UnsolvableError
from solver.library import is_solvable, solve, solve_tray
from solver.solution import Solution, TraySolution

__version__ = "1.6.0"
__all__ = [
    "Board",
    "InvalidBoardError",
    "LimitError",
    "Solution",
    "TraySolution",
    "UnsolvableError",
    "is_solvable",
    "shuffle",
    "solve",
    "solve_tray",
]
