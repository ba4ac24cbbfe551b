"""IDA*: depth-first search within a limit that rises until it reaches the goal."""

from solver.puzzle import Puzzle
from solver.runtime.progress import Monitor
from solver.searches import FIFTEEN


def search(puzzle: Puzzle, monitor: Monitor) -> None:
    # These imports wait until now because each one loads compiled code.
    if puzzle.size == FIFTEEN:
        from solver.patterns import search as fifteen

        fifteen.idastar(puzzle, monitor)
    else:
        from solver.beam import search as any_size

        any_size.idastar(puzzle, monitor)
