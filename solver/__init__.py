"""Shortest solutions to sliding-tile puzzles.

board       The tiles row by row, with 0 for the *blank*, which the window calls the gap.
cell        A place on the board, numbered row by row from 0.
size        Width × height.
home        The cell where the goal has a tile, or the blank.
puzzle      A start and a goal of one size.
move        One tile sliding into the blank.
slide       A straight run of tiles, moved at once. The metric "mtm" counts these, and "stm" moves.
path        The blank path, or zero-position sequence: the blank's cell at the start and after
            each move, so 7 moves give 8 cells.
directions  U, D, L and R: the way each *tile* goes.
distance    The number of moves in a shortest solution.
bound       A number of moves that the distance is known to reach.
layer       The boards that a breadth-first search first meets at one depth.
examine     To take a board and make its neighbours. `Solution.expanded` counts these.

The names below are the public interface. The modules behind them may change.
"""

from solver.board import Board
from solver.errors import InvalidBoardError, LimitError, UnsolvableError
from solver.solution import Solution
from solver.solving import solve

__version__ = "1.2.0"
__all__ = ["Board", "InvalidBoardError", "LimitError", "Solution", "UnsolvableError", "solve"]
