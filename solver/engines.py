"""What can be asked of the solver, and the one list of the engines that serve it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from solver.compiled import has_tables, kernels_for, slide_tables_for, tables_for
from solver.language import phrase, tr
from solver.methods.own_heuristic import Heuristic
from solver.methods.resources import small_tables_for
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import Activity, Resource
from solver.runtime.threads import Stop
from solver.tiles.paths import METRICS, SLIDES_METRIC, TILES_METRIC
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.turns import CORNER, turn_for
from solver.trays.puzzle import TrayPuzzle

DEFAULT_METHOD = "bfs"
SearchFunction = Callable[[TilePuzzle, Stop, Progress, int], Result]  # the number is its threads


@dataclass(frozen=True, slots=True)
class Request:
    """What is asked."""

    puzzle: TilePuzzle
    method: str = DEFAULT_METHOD
    metric: str = TILES_METRIC
    heuristic: str | Heuristic | None = None
    time_limit: float | None = None
    threads: int | None = None  # every core, if it is not given
    many: bool = False  # other boards of its size will follow
    falls_back: bool = True  # at the time limit, another method's solution will do


class Proves(Enum):
    ALWAYS = auto()  # if it finishes, its answer is a shortest one
    SOMETIMES = auto()  # it improves on its answer until time is up, and may reach the bound
    NEVER = auto()


def _ordinary(request: Request) -> bool:
    return request.puzzle.is_ordinary


def _with_kinds(request: Request) -> bool:
    return bool(request.puzzle.kinds)


def _tray(request: Request) -> bool:
    return isinstance(request.puzzle, TrayPuzzle)


def _up_to_9_cells(request: Request) -> bool:
    return _ordinary(request) and request.puzzle.size.cells <= 9


def _many_up_to_9_cells(request: Request) -> bool:
    return request.many and _up_to_9_cells(request)


def _up_to_10_cells(request: Request) -> bool:
    """An array indexed by Cantor rank has 10! entries here, and 11 times as many after."""
    return _ordinary(request) and request.puzzle.size.cells <= 10


def _with_tables(request: Request) -> bool:
    return _ordinary(request) and has_tables(request.puzzle.size)


def _fifteen_with_corner_blank(request: Request) -> bool:
    return _with_tables(request) and turn_for(request.puzzle.goal).layout == CORNER


class Engine(NamedTuple):
    location: str  # of its search, as text, since importing one may load numpy
    serves: Callable[[Request], bool] = _ordinary
    metric: str = TILES_METRIC
    heuristics: tuple[str | None, ...] = (None,)
    proves: Proves = Proves.ALWAYS
    needs: Callable[[TilePuzzle], Resource[Any]] | None = None  # compiled code and tables
    seconds: float | None = None  # its time limit, if none is given
    stand_in: "Engine | None" = None  # needs no compiler, and goes first while this is not ready
    improves: bool = False  # it starts from a solution with few tiles, which it must be given

    def load(self) -> SearchFunction:
        return _imported(self.location)


_imported: Callable[[str], SearchFunction] = cache(resolve_name)


class Method(NamedTuple):
    title: str  # as the screen names it
    chooses: str  # how it picks the next board, in one sentence
    engines: list[Engine]  # the first that serves a request is used
    settles: bool = False  # at the time limit it answers with the best on offer, proved or not
    teaches: bool = False  # it is a person's way, told in steps, and takes no part in a race


# These have names since they are used outside the list, or twice in it.
TEXTBOOK = Engine("solver.bfs:search", _up_to_9_cells)
RANKED = Engine("solver.methods.ranked:search", _up_to_10_cells)
_BOTH_ENDS = Engine("solver.methods.ranked:search_from_both_ends", _up_to_10_cells)
_OWN_HEURISTIC = Engine("solver.methods.own_heuristic:search", proves=Proves.NEVER)
_FEWER_SLIDES = Engine(
    "solver.methods.few_slides:improve",
    metric=SLIDES_METRIC,
    proves=Proves.SOMETIMES,
    seconds=2.0,
    improves=True,
)

METHODS = {
    "bfs": Method(
        phrase("Pruned BFS"),
        phrase(
            "Takes the nearest board first, and on large puzzles drops any that a bound rules out."
        ),
        [
            Engine("solver.methods.ranked:search_or_recall", _many_up_to_9_cells),
            TEXTBOOK,
            _BOTH_ENDS,
            Engine(
                "solver.compiled.patterns.search:bfs",
                _with_tables,
                needs=tables_for,
                stand_in=Engine(
                    "solver.pruned_bfs:search", proves=Proves.SOMETIMES, needs=small_tables_for
                ),
            ),
            Engine(
                "solver.compiled.beam.search:bfs",
                proves=Proves.SOMETIMES,
                needs=kernels_for,
                seconds=2.0,
                stand_in=Engine(
                    "solver.methods.shortcuts:search", proves=Proves.SOMETIMES, seconds=2.0
                ),
            ),
            Engine("solver.bfs:search_until_found", _with_kinds),
            Engine("solver.trays.puzzle:search", _tray),
            Engine("solver.methods.few_slides:search", _up_to_10_cells, SLIDES_METRIC),
            Engine(
                "solver.compiled.slides.search:search",
                _fifteen_with_corner_blank,
                SLIDES_METRIC,
                needs=slide_tables_for,
                stand_in=_FEWER_SLIDES,
            ),
            _FEWER_SLIDES,
        ],
        settles=True,
    ),
    "plain": Method(
        phrase("Plain BFS"),
        phrase("Takes the nearest board first, and drops none."),
        [
            RANKED,
            Engine("solver.bfs:search_until_found", serves=lambda request: not _tray(request)),
        ],
    ),
    "guided": Method(
        phrase("Greedy search"),
        phrase("Takes the board with the fewest misplaced tiles."),
        [Engine("solver.methods.guided:search", proves=Proves.NEVER)],
        settles=True,
    ),
    "astar": Method(
        phrase("A*"),
        phrase("Takes the board with the least depth plus Manhattan distance."),
        [
            Engine("solver.methods.astar:by_misplaced", heuristics=("misplaced",)),
            Engine("solver.methods.astar:search", heuristics=("manhattan", None)),
            Engine("solver.methods.astar:by_conflicts", heuristics=("conflicts",)),
        ],
    ),
    "idastar": Method(
        phrase("IDA*"),
        phrase("Takes the newest board, and turns back at a limit that rises each round."),
        [
            Engine("solver.compiled.patterns.search:idastar", _with_tables, needs=tables_for),
            Engine("solver.compiled.beam.search:idastar", needs=kernels_for),
        ],
        settles=True,
    ),
    "human": Method(
        phrase("Row by row"),
        phrase("Goes row by row as a person does, and never disturbs a tile that it has placed."),
        [Engine("solver.methods.human:search", proves=Proves.NEVER)],
        teaches=True,
    ),
}
HEURISTICS = [name for engine in METHODS["astar"].engines for name in engine.heuristics if name]


def engine_for(request: Request) -> Engine:
    """Raises `ValueError` if there is none."""
    if callable(request.heuristic):
        engines_with(request.method, request.metric, HEURISTICS[0])  # it goes where a name does
        return _OWN_HEURISTIC
    for engine in engines_with(request.method, request.metric, request.heuristic):
        if engine.serves(request):
            return engine
    message = tr(
        "The method {method} cannot serve blocks or alike tiles in the metric {metric}.",
        method=request.method,
        metric=request.metric,
    )
    raise ValueError(message)


@cache
def engines_with(method: str, metric: str, heuristic: str | None) -> list[Engine]:
    """Raises `ValueError` if there are none, whatever the puzzle."""
    _check_choice(method, METHODS, phrase("There is no method {name!r}. Choose from {choices}."))
    _check_choice(metric, METRICS, phrase("There is no metric {name!r}. Choose from {choices}."))
    engines = [engine for engine in METHODS[method].engines if engine.metric == metric]
    if not engines:
        words = phrase("The method {method} cannot serve the metric {metric}. Use bfs.")
        raise ValueError(tr(words, method=method, metric=metric))
    if heuristic is not None:
        if all(engine.heuristics == (None,) for engine in engines):
            words = phrase("A heuristic needs the method astar, and the method is {method}.")
            raise ValueError(tr(words, method=method))
        words = phrase("There is no heuristic {name!r}. Choose from {choices}.")
        _check_choice(heuristic, HEURISTICS, words)
    return [engine for engine in engines if heuristic in engine.heuristics]


def _check_choice(name: str, choices: Collection[str], words: str) -> None:
    if name not in choices:
        raise ValueError(tr(words, name=name, choices=", ".join(choices)))


def title_of(method: str, puzzle: TilePuzzle) -> str:
    """A name that says what really runs, so that its counts teach the right lesson."""
    if method == DEFAULT_METHOD and always_shortest(puzzle):
        return tr("BFS with pattern tables") if engine_for(Request(puzzle)).needs else tr("BFS")
    return tr(METHODS[method].title)


def always_shortest(puzzle: TilePuzzle) -> bool:
    """Whether the default method proves its answer for every puzzle like this one."""
    return engine_for(Request(puzzle)).proves is Proves.ALWAYS


def uncompiled_engine(puzzle: TilePuzzle) -> Engine:
    """A search that needs nothing compiled, and always ends with a solution."""
    return engine_for(Request(puzzle)).stand_in or _BOTH_ENDS


def set_up_for(request: Request) -> Activity | None:
    """The one-off work that this request is waiting for, if any."""
    engines = [engine_for(request)]
    if request.metric != TILES_METRIC:  # it may start from the ordinary solution
        engines.append(engine_for(Request(request.puzzle)))
    for engine in engines:
        for each in (engine, engine.stand_in):
            if each and each.needs and (activity := each.needs(request.puzzle).activity):
                return activity
    return None
