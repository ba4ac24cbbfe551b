"""The search methods, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from solver.methods import astar, guided
from solver.puzzle import Puzzle
from solver.runtime.progress import Monitor
from solver.searches import RANKED_CELLS, bfs, idastar, plain


@dataclass(frozen=True)
class Method:
    name: str
    search: Callable[[Puzzle, Monitor], None]
    chooses: str  # how it picks the next board, in one sentence
    compiled_above: int | None = None  # it needs numba for boards of more cells than this
    settles: bool = False  # at the time limit it answers with the best on offer, proved or not

    def compiled_for(self, puzzle: Puzzle) -> bool:
        return self.compiled_above is not None and puzzle.size.cells > self.compiled_above


METHODS = {
    method.name: method
    for method in (
        Method(
            "bfs",
            bfs.search,
            "Takes the nearest board first, and on large puzzles drops any that a bound rules out.",
            compiled_above=RANKED_CELLS,
            settles=True,
        ),
        Method("plain", plain.search, "Takes the nearest board first, and drops none."),
        Method(
            "guided",
            guided.search,
            "Takes the board with the fewest misplaced tiles.",
            settles=True,
        ),
        Method(
            "astar", astar.search, "Takes the board with the least depth plus Manhattan distance."
        ),
        Method(
            "idastar",
            idastar.search,
            "Takes the newest board, and turns back at a limit that rises each round.",
            compiled_above=0,
            settles=True,
        ),
    )
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise ValueError(f"There is no method {name!r}. Choose from {', '.join(METHODS)}.")
    return METHODS[name]
