"""The best known way home, for callers that ask about many boards with one goal."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.engines import RANKED, Request, always_shortest, engine_for
from solver.puzzle import AnyPath, AnyPuzzle, AnyStep, without_backtracks
from solver.runner import run
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.shared_search import run_shared
from solver.tiles.paths import (
    SLIDES_METRIC,
    TILES_METRIC,
    move_ends,
)
from solver.tiles.puzzle import as_tiles


class Route(NamedTuple):
    path: AnyPath
    shortest: bool
    metric: str = TILES_METRIC  # that it is shortest in, and that `moves` counts in

    @property
    def moves(self) -> int:
        return len(move_ends(self.path, self.metric))

    @property
    def first_move(self) -> AnyPath:
        """The steps of its first move, which are several for a straight slide."""
        return self.path[1 : move_ends(self.path, self.metric)[0] + 1]

    def begins_with(self, steps: Sequence[AnyStep]) -> bool:
        return self.path[1 : len(steps) + 1] == tuple(steps)

    def after(self, steps: Sequence[AnyStep]) -> "Route":
        """The route after those steps: back to where this one begins, and then along it."""
        path = without_backtracks((*reversed(steps), *self.path))
        whole_moves = len(steps) in (0, *move_ends(self.path, self.metric))
        still_shortest = self.shortest and self.begins_with(steps) and whole_moves
        return Route(path, len(path) <= 2 or still_shortest, self.metric)


def find_slides(puzzle: AnyPuzzle, stop: Stop, seconds: float) -> Route:
    answer = run(Request(puzzle, metric=SLIDES_METRIC, time_limit=seconds), stop)
    return Route(answer.path, answer.shortest, SLIDES_METRIC)


def find_route(puzzle: AnyPuzzle, stop: Stop, seconds: float | None = None) -> Route:
    """The best route that is found. `seconds` limits only a search that may never end."""
    stop.check()
    if (tiles := as_tiles(puzzle)) and RANKED.serves(tiles):  # one tree, from the goal, serves all
        from solver.methods.ranked import whole_tree

        return Route(whole_tree(tiles.goal).path_to_root(tiles.start), shortest=True)
    progress = Progress()
    request = Request(puzzle)
    if engine_for(request).is_shared:  # it may have no solution by then, and must go on
        progress.patience = seconds
    elif not always_shortest(puzzle):
        request = Request(puzzle, time_limit=seconds)
    answer = run_shared(request, stop, progress)
    return Route(answer.path, answer.shortest)
