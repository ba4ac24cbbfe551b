"""The best known way home, for callers that ask about many boards with one goal."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.engines import METHODS
from solver.puzzle import Puzzle
from solver.puzzle.paths import BlankPath, without_backtracks
from solver.runtime.progress import Monitor
from solver.searches import RANKED_CELLS
from solver.solving import run


class Route(NamedTuple):
    path: BlankPath
    shortest: bool

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    def begins_with(self, cells: Sequence[int]) -> bool:
        return self.path[1 : len(cells) + 1] == tuple(cells)

    def after(self, cells: Sequence[int]) -> "Route":
        """The route once the blank has moved to those cells: back to this one, then along it."""
        path = without_backtracks((*reversed(cells), *self.path))
        return Route(path, len(path) <= 2 or (self.shortest and self.begins_with(cells)))


def find_route(puzzle: Puzzle, monitor: Monitor) -> Route:
    if puzzle.size.cells <= RANKED_CELLS:
        from solver.methods.ranked import whole_tree

        return Route(whole_tree(puzzle.goal).path_to_root(puzzle.start), shortest=True)
    solution = run(puzzle, METHODS["bfs"], monitor)
    return Route(tuple(solution.blank_path), solution.shortest)
