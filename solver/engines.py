"""One table: which engine serves a method and a size, what it needs, and what it proves."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from solver.board import Size
from solver.compiled import has_tables, kernels_for, slide_tables_for, tables_for
from solver.language import phrase, tr
from solver.methods.resources import small_tables_for
from solver.puzzle.paths import METRICS, TILES_METRIC
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.turns import CORNER, FIFTEEN, turn_for
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import Resource, Stage
from solver.runtime.threads import Stop

Search = Callable[[Puzzle, Stop, Progress, int], Result]  # the number is how many threads it gets


class Proves(Enum):
    ALWAYS = auto()  # if it finishes, its answer is a shortest one
    SOMETIMES = auto()  # it improves on its answer until time is up, and may reach the bound
    NEVER = auto()


class Engine(NamedTuple):
    location: str  # of its search, as text, since importing one loads numpy or numba
    proves: Proves = Proves.ALWAYS
    needs: Callable[[Puzzle], Resource[Any]] | None = None  # compiled code and tables
    seconds: float | None = None  # its time limit, if none is given
    for_many: "Engine | None" = None  # gives the same answers, and is quicker over many boards
    stand_in: "Engine | None" = None  # needs no compiler, and goes first while this is not ready
    improves: bool = False  # it starts from a solution with few tiles, which it must be given

    def load(self) -> Search:
        return _imported(self.location)


_imported: Callable[[str], Search] = cache(resolve_name)


class Method(NamedTuple):
    title: str  # as the screen names it
    chooses: str  # how it picks the next board, in one sentence
    engines: dict[Callable[[Size], bool], Engine]  # the first that serves the size is used
    settles: bool = False  # at the time limit it answers with the best on offer, proved or not
    teaches: bool = False  # it is a person's way, told in steps, and takes no part in a race


def _up_to(cells: int) -> Callable[[Size], bool]:
    return lambda size: size.cells <= cells


_small = _up_to(10)  # an array indexed by Cantor rank has 10! entries here, and 11 times more after
_any = _up_to(100)

RANKED = Engine("solver.methods.ranked:search")
_UNTIL_FOUND = Engine("solver.bfs:search_until_found")
_RECALLED = Engine("solver.methods.ranked:search_or_recall")
_BOTH_ENDS = Engine("solver.methods.ranked:search_from_both_ends")
_PRUNED = Engine("solver.pruned_bfs:search", Proves.SOMETIMES, small_tables_for)
_SHORTCUTS = Engine("solver.methods.shortcuts:search", Proves.SOMETIMES, seconds=2.0)

METHODS = {
    "bfs": Method(
        phrase("Pruned BFS"),
        phrase(
            "Takes the nearest board first, and on large puzzles drops any that a bound rules out."
        ),
        {
            _up_to(9): Engine("solver.bfs:search", for_many=_RECALLED),
            _small: _BOTH_ENDS,
            has_tables: Engine(
                "solver.compiled.patterns.search:bfs", needs=tables_for, stand_in=_PRUNED
            ),
            _any: Engine(
                "solver.compiled.beam.search:bfs",
                Proves.SOMETIMES,
                kernels_for,
                seconds=2.0,
                stand_in=_SHORTCUTS,
            ),
        },
        settles=True,
    ),
    "plain": Method(
        phrase("Plain BFS"),
        phrase("Takes the nearest board first, and drops none."),
        {_small: RANKED, _any: _UNTIL_FOUND},
    ),
    "guided": Method(
        phrase("Greedy search"),
        phrase("Takes the board with the fewest misplaced tiles."),
        {_any: Engine("solver.methods.guided:search", Proves.NEVER)},
        settles=True,
    ),
    "astar": Method(
        phrase("A*"),
        phrase("Takes the board with the least depth plus Manhattan distance."),
        {_any: Engine("solver.methods.astar:search")},
    ),
    "idastar": Method(
        phrase("IDA*"),
        phrase("Takes the newest board, and turns back at a limit that rises each round."),
        {
            has_tables: Engine("solver.compiled.patterns.search:idastar", needs=tables_for),
            _any: Engine("solver.compiled.beam.search:idastar", needs=kernels_for),
        },
        settles=True,
    ),
    "human": Method(
        phrase("Row by row"),
        phrase("Goes row by row as a person does, and never disturbs a tile that it has placed."),
        {_any: Engine("solver.methods.human:search", Proves.NEVER)},
        teaches=True,
    ),
}
DEFAULT_METHOD = "bfs"
# For the fewest straight slides, which only the default method serves.
_SLIDES_ON_SMALL = Engine("solver.methods.few_slides:search")
_SLIDES_ON_ANY = Engine(
    "solver.methods.few_slides:improve", Proves.SOMETIMES, seconds=2.0, improves=True
)
_SLIDES_ON_FIFTEEN = Engine(
    "solver.compiled.slides.search:search", needs=slide_tables_for, stand_in=_SLIDES_ON_ANY
)
HEURISTICS = {
    "misplaced": Engine("solver.methods.astar:by_misplaced"),
    "manhattan": Engine("solver.methods.astar:search"),
    "conflicts": Engine("solver.methods.astar:by_conflicts"),
}


def engine_for(size: Size, method: str = DEFAULT_METHOD) -> Engine:
    if method not in METHODS:
        raise ValueError(
            tr(
                "There is no method {method!r}. Choose from {choices}.",
                method=method,
                choices=", ".join(METHODS),
            )
        )
    return next(engine for serves, engine in METHODS[method].engines.items() if serves(size))


def check_metric(method: str, metric: str) -> None:
    if metric not in METRICS:
        raise ValueError(
            tr(
                "There is no metric {metric!r}. Choose from {choices}.",
                metric=metric,
                choices=", ".join(METRICS),
            )
        )
    if metric != TILES_METRIC and method != DEFAULT_METHOD:
        raise ValueError(
            tr(
                "The method {method} cannot serve the metric {metric}. Use bfs.",
                method=method,
                metric=metric,
            )
        )


def engine_of(puzzle: Puzzle, method: str = DEFAULT_METHOD, metric: str = TILES_METRIC) -> Engine:
    if not puzzle.is_ordinary:  # only the textbook's search knows of blocks and alike tiles
        return _UNTIL_FOUND
    engine = engine_for(puzzle.size, method)
    check_metric(method, metric)
    if metric == TILES_METRIC:
        return engine
    if _small(puzzle.size):
        return _SLIDES_ON_SMALL
    in_corner = puzzle.size == FIFTEEN and turn_for(puzzle.goal).layout == CORNER
    return _SLIDES_ON_FIFTEEN if in_corner else _SLIDES_ON_ANY


def engine_with(method: str, heuristic: str) -> Engine:
    if HEURISTICS["manhattan"] not in METHODS[method].engines.values():
        raise ValueError(
            tr("A heuristic needs the method astar, and the method is {method}.", method=method)
        )
    if heuristic not in HEURISTICS:
        raise ValueError(
            tr(
                "There is no heuristic {heuristic!r}. Choose from {choices}.",
                heuristic=heuristic,
                choices=", ".join(HEURISTICS),
            )
        )
    return HEURISTICS[heuristic]


def title_of(method: str, puzzle: Puzzle) -> str:
    """A name that says what really runs, so that its counts teach the right lesson."""
    engine = engine_of(puzzle, method)
    if method == DEFAULT_METHOD and engine.proves is Proves.ALWAYS:
        return tr("BFS with pattern tables") if engine.needs else tr("BFS")
    return tr(METHODS[method].title)


def always_shortest(size: Size) -> bool:
    """Whether the default method proves its answer for every board of this size."""
    return engine_for(size).proves is Proves.ALWAYS


def plain_engine(size: Size) -> Engine:
    """A search that needs nothing compiled, and always ends with a solution."""
    return engine_for(size).stand_in or _BOTH_ENDS


def _resources_of(puzzle: Puzzle, method: str, metric: str) -> list[Resource[Any]]:
    engine = engine_of(puzzle, method, metric)
    found = [each.needs(puzzle) for each in (engine, engine.stand_in) if each and each.needs]
    if metric != TILES_METRIC:  # it may start from the ordinary solution
        found += _resources_of(puzzle, method, TILES_METRIC)
    return found


def stage_of(
    puzzle: Puzzle, method: str = DEFAULT_METHOD, metric: str = TILES_METRIC
) -> Stage | None:
    """The set-up that a search of this puzzle is waiting for, if any."""
    stages = (resource.stage for resource in _resources_of(puzzle, method, metric))
    return next(filter(None, stages), None)
