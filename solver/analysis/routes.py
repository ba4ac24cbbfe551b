"""The best known way home, for callers that ask about many boards with one goal."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.engines import RANKED, Request, always_shortest
from solver.library import run
from solver.runtime.threads import Stop
from solver.tiles.paths import (
    SLIDES_METRIC,
    TILES_METRIC,
    BlankPath,
    move_ends,
    without_backtracks,
)
from solver.tiles.puzzle import TilePuzzle


class Route(NamedTuple):
    path: BlankPath
    shortest: bool
    metric: str = TILES_METRIC  # that it is shortest in, and that `moves` counts in

    @property
    def moves(self) -> int:
        return len(move_ends(self.path, self.metric))

    @property
    def first_move(self) -> int:
        """The cell to click."""
        return self.path[move_ends(self.path, self.metric)[0]]

    def begins_with(self, cells: Sequence[int]) -> bool:
        return self.path[1 : len(cells) + 1] == tuple(cells)

    def after(self, cells: Sequence[int]) -> "Route":
        """The route once the blank has moved to those cells: back to this one, then along it."""
        path = without_backtracks((*reversed(cells), *self.path))
        whole_moves = len(cells) in (0, *move_ends(self.path, self.metric))
        still_shortest = self.shortest and self.begins_with(cells) and whole_moves
        return Route(path, len(path) <= 2 or still_shortest, self.metric)


def find_slides(puzzle: TilePuzzle, stop: Stop, seconds: float) -> Route:
    solution = run(Request(puzzle, metric=SLIDES_METRIC, time_limit=seconds), stop)
    return Route(tuple(solution.blank_path), solution.shortest, SLIDES_METRIC)


def find_route(puzzle: TilePuzzle, stop: Stop, seconds: float | None = None) -> Route:
    """`seconds` limits the search only on sizes where it may never end."""
    stop.check()
    if RANKED.serves(Request(puzzle)):  # one tree, from the goal, serves all
        from solver.methods.ranked import whole_tree

        return Route(whole_tree(puzzle.goal).path_to_root(puzzle.start), shortest=True)
    time_limit = None if always_shortest(puzzle) else seconds
    solution = run(Request(puzzle, time_limit=time_limit), stop)
    return Route(tuple(solution.blank_path), solution.shortest)
