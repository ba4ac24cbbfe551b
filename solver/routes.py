"""The best known way home, for callers that ask about many boards with one goal."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.engines import RANKED, Proves, engine_of
from solver.puzzle.paths import BlankPath, without_backtracks
from solver.puzzle.puzzle import Puzzle
from solver.runtime.threads import Stop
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


def find_route(puzzle: Puzzle, stop: Stop, seconds: float | None = None) -> Route:
    """`seconds` limits the search only on sizes where it may never end."""
    stop.check()
    if engine_of(puzzle, "plain") is RANKED:  # one tree, from the goal, serves every board
        from solver.methods.ranked import whole_tree

        return Route(whole_tree(puzzle.goal).path_to_root(puzzle.start), shortest=True)
    ends = engine_of(puzzle).proves is Proves.ALWAYS
    solution = run(puzzle, stop=stop, time_limit=None if ends else seconds)
    return Route(tuple(solution.blank_path), solution.shortest)
