"""Which part of a board a network can solve. Importing this loads neither numpy nor numba."""

from solver.puzzle import Puzzle

TRAINED_SIDES = (5, 6, 7)


def corner_of(puzzle: Puzzle, mirrored: bool = False) -> list[int]:
    """The cells of the largest trained square at the blank's home, as a network numbers them.

    There are none if the board is too narrow, or the blank's home is not one of its corners.
    """
    width, height = puzzle.size
    row, column = divmod(puzzle.goal.blank, width)
    side = max((side for side in TRAINED_SIDES if side <= min(width, height)), default=0)
    if row not in (0, height - 1) or column not in (0, width - 1):
        return []
    down, across = -width if row else width, -1 if column else 1
    if mirrored:
        down, across = across, down
    return [puzzle.goal.blank + y * down + x * across for y in range(side) for x in range(side)]
