"""The best known way home, for callers that ask about many boards with one goal."""

from typing import NamedTuple

from solver.methods import METHODS
from solver.monitor import Monitor
from solver.paths import BlankPath
from solver.puzzle import Puzzle
from solver.searches import RANKED_CELLS
from solver.solving import run


class Route(NamedTuple):
    path: BlankPath
    shortest: bool

    @property
    def moves(self) -> int:
        return len(self.path) - 1


def find_route(puzzle: Puzzle, monitor: Monitor) -> Route:
    if puzzle.size.cells <= RANKED_CELLS:
        from solver.searches.ranked import whole_tree

        return Route(whole_tree(puzzle.goal).path_to_root(puzzle.start), shortest=True)
    solution = run(puzzle, METHODS["bfs"], monitor)
    return Route(tuple(solution.blank_path), solution.shortest)
