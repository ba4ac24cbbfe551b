"""The searches. Each takes a puzzle and a monitor, and reports what it finds to the monitor."""

from solver.board import Size

RANKED_CELLS = 10  # an array indexed by Cantor rank has 10! entries here, and 11 times more after
FIFTEEN = Size(4, 4)


def always_shortest(size: Size) -> bool:
    """Whether `bfs` proves its answer for every board of this size."""
    return size.cells <= RANKED_CELLS or max(size) <= 4
