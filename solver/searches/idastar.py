"""IDA*: depth-first search within a limit that rises until it reaches the goal."""

from solver.monitor import Monitor
from solver.puzzle import Puzzle
from solver.searches import FIFTEEN


def search(puzzle: Puzzle, monitor: Monitor) -> None:
    # These imports wait until now because each one loads compiled code.
    if puzzle.size == FIFTEEN:
        from solver.searches import fifteen

        fifteen.idastar(puzzle, monitor)
    else:
        from solver.searches import any_size

        any_size.idastar(puzzle, monitor)
