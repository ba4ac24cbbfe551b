"""The default method: breadth-first search, in the form that suits the size."""

from solver.puzzle import Puzzle
from solver.runtime.progress import Monitor
from solver.searches import FIFTEEN, RANKED_CELLS, plain


def search(puzzle: Puzzle, monitor: Monitor) -> None:
    # These imports wait until now because each one loads compiled code.
    if puzzle.size.cells <= RANKED_CELLS:
        plain.search(puzzle, monitor)
    elif puzzle.size == FIFTEEN:
        from solver.patterns import search as fifteen

        fifteen.bfs(puzzle, monitor)
    else:
        from solver.beam import search as any_size

        any_size.bfs(puzzle, monitor)
