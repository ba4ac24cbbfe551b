"""Breadth-first search of a tray."""

from collections import deque
from itertools import islice

from solver.bfs import MEMORY_LIMIT
from solver.errors import UnsolvableError
from solver.language import tr
from solver.layers import LayeredSearch
from solver.runtime.memory import CHECK_EVERY, memory_guard
from solver.runtime.progress import Progress, Result
from solver.runtime.threads import Stop
from solver.trays.puzzle import TrayPuzzle
from solver.trays.rules import Position, Rules


def search(puzzle: TrayPuzzle, stop: Stop, progress: Progress, threads: int) -> Result:
    """A shortest solution, since all the positions at one depth come before any at the next."""
    rules = puzzle.rules
    bfs = LayeredSearch(rules.neighbours, [puzzle.first_step()])
    by_depth = progress.new_tally()
    with memory_guard(bfs.layers, [], MEMORY_LIMIT, progress) as check_memory:
        for examined, position in enumerate(bfs.examine(), 1):
            if len(by_depth) < len(bfs.layers) - 1:
                by_depth.append(0)
            if rules.is_solved(position):
                return Result.shortest(bfs.path_to(position))
            by_depth[-1] += 1
            if examined % CHECK_EVERY == 0:
                check_memory()
                if stop.requested:
                    return Result(None, lower_bound=len(by_depth) - 1)
    raise UnsolvableError(tr("This tray cannot be solved: no moves bring its pieces home."))


def layers_from_goal(rules: Rules, start: Position, most: int) -> list[dict[Position, Position]]:
    """The positions that `start` can reach, by their distance from solved. Empty if none of them
    is solved, or if there are more than `most`."""
    reached = list(islice(LayeredSearch(rules.neighbours, [start]).examine(), most + 1))
    if len(reached) > most:
        return []
    back = LayeredSearch(rules.neighbours, filter(rules.is_solved, reached))
    deque(back.examine(), maxlen=0)  # runs it to the end
    return back.layers[:-1]
