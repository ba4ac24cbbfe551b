"""Breadth-first search of a tray, one layer at a time.

Every move can be taken back, so a neighbour that has been seen is in the last layer, this one or
the next. Each layer is a hash table, from a position to the one that it was reached from.
"""

from collections.abc import Iterable, Iterator

from solver.bfs import MEMORY_LIMIT
from solver.errors import LimitError, UnsolvableError
from solver.language import tr
from solver.runtime.memory import CHECK_EVERY, memory_guard
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.trays.rules import Position, Rules

Layer = dict[Position, Position]


class BreadthFirst:
    def __init__(self, rules: Rules, starts: Iterable[Position]) -> None:
        self.rules = rules
        self.layers: list[Layer] = [{start: start for start in starts}]

    def examine(self) -> Iterator[Position]:
        """Every position that can be reached, the nearest first."""
        last: Layer = {}
        while layer := self.layers[-1]:
            following: Layer = {}
            self.layers.append(following)
            for position in layer:
                yield position
                for child in self.rules.neighbours(position):
                    if not (child in following or child in layer or child in last):
                        following[child] = position
            last = layer

    def path_to(self, position: Position) -> tuple[Position, ...]:
        """The positions from a start to this one, found by following the parent links back."""
        path = []
        for layer in reversed(self.layers):
            if position in layer:
                path.append(position)
                position = layer[position]
        return tuple(reversed(path))


def search(rules: Rules, start: Position, stop: Stop, progress: Progress) -> Result:
    """A shortest solution, since all the positions at one depth come before any at the next."""
    try:
        return _search(BreadthFirst(rules, [start]), stop, progress)
    except LimitError as limit:
        words = tr(
            "BFS stopped at its memory limit of {limit}, after examining {positions:,} positions. "
            "This tray has no solution of under {depth} moves, and may have a longer one.",
            limit=limit,
            positions=progress.expanded,
            depth=progress.depth,
        )
        raise LimitError(words, "bfs", progress.expanded) from None


def _search(bfs: BreadthFirst, stop: Stop, progress: Progress) -> Result:
    by_depth = progress.new_tally()
    with memory_guard(bfs.layers, [], MEMORY_LIMIT, progress) as check_memory:
        for examined, position in enumerate(bfs.examine(), 1):
            if len(by_depth) < len(bfs.layers) - 1:
                by_depth.append(0)
            if bfs.rules.is_solved(position):
                return Result.shortest(bfs.path_to(position))
            by_depth[-1] += 1
            if examined % CHECK_EVERY == 0:
                check_memory()
                if stop.requested:
                    return Result(None, lower_bound=len(by_depth) - 1)
    raise UnsolvableError(tr("This tray cannot be solved: no moves bring its pieces home."))
