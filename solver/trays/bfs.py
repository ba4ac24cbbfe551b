"""Breadth-first search of a tray, in plain Python. `solver/compiled/trays/` has its twin."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import islice

from solver.bfs import MEMORY_LIMIT
from solver.errors import UnsolvableError
from solver.language import phrase, tr
from solver.layers import LayeredSearch
from solver.runtime.memory import memory_guard
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.trays.moves import position_of
from solver.trays.puzzle import TrayPuzzle
from solver.trays.rules import Position, rules_of
from solver.trays.tray import Tray

UNSOLVABLE = phrase("This tray cannot be solved: no moves bring its pieces home.")
_CHECK_EVERY = 4096  # positions found, since one position of an open tray can have thousands


def search(
    puzzle: TrayPuzzle,
    stop: Stop,
    progress: Progress,
    threads: int,
    gives_way: Callable[[], bool] = lambda: False,
) -> Result:
    """A shortest solution, since all the positions at one depth come before any at the next.

    It ends early if `gives_way` says that a faster search is ready.
    """
    rules = puzzle.rules
    bfs = LayeredSearch(partial(rules.neighbours, metric=puzzle.metric), [puzzle.first_step()])
    by_depth = progress.new_tally()
    next_check = 0
    with memory_guard(bfs.layers, [], MEMORY_LIMIT, progress, frees_later=True) as check_memory:
        for examined, position in enumerate(bfs.examine()):
            if len(by_depth) < len(bfs.layers) - 1:
                by_depth.append(0)
                progress.offer(Result(None, lower_bound=len(by_depth) - 1))
                next_check = 0
            if rules.is_solved(position):
                return Result.shortest(bfs.path_to(position))
            by_depth[-1] += 1
            if stop.requested:
                break
            if examined + len(bfs.layers[-1]) >= next_check:
                next_check = examined + len(bfs.layers[-1]) + _CHECK_EVERY
                check_memory()
                if gives_way() or progress.has_enough:
                    break
        else:
            raise UnsolvableError(tr(UNSOLVABLE))
    return progress.so_far


class Distances:
    """How far from solved each position is that a tray can reach."""

    def __init__(self, tray: Tray, most: int) -> None:
        """It is empty if no position is solved, or if there are more than `most`."""
        rules = rules_of(tray)
        reached = list(
            islice(LayeredSearch(rules.neighbours, [position_of(tray)]).examine(), most + 1)
        )
        solved = filter(rules.is_solved, reached) if len(reached) <= most else ()
        back = LayeredSearch(rules.neighbours, solved)
        deque(back.examine(), maxlen=0)  # runs it to the end
        self.layers = back.layers[:-1]

    def __len__(self) -> int:
        return sum(map(len, self.layers))

    @property
    def farthest(self) -> int:
        """The greatest distance, or -1 if it is empty."""
        return len(self.layers) - 1

    def positions(self) -> list[Position]:
        return [position for layer in self.layers for position in layer]

    def at(self, distance: int) -> list[Position]:
        return list(self.layers[distance]) if distance < len(self.layers) else []
