"""Reads boards in the forms that docs/solving.md lists. Start at `READERS` in readers.py."""

from solver.notation.readers import SizeLike as SizeLike
from solver.notation.readers import read_size as read_size
from solver.notation.sources import BoardLike as BoardLike
from solver.notation.sources import read_board as read_board
from solver.notation.sources import read_goal as read_goal
from solver.notation.sources import read_puzzle as read_puzzle
from solver.notation.sources import read_source as read_source
