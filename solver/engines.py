"""What can be asked of the solver, and the one list of the engines that serve it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, partial
from pkgutil import resolve_name
from typing import Any, NamedTuple

from solver import bfs, compiled
from solver.language import phrase, tr
from solver.methods import astar, guided, human, own_heuristic
from solver.methods.resources import small_tables_for
from solver.puzzle import AnyPuzzle
from solver.runtime.progress import Progress, Result
from solver.runtime.resources import Activity, Resource
from solver.runtime.threads import Stop
from solver.tiles.paths import METRICS, SLIDES_METRIC, TILES_METRIC
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.turns import CORNER, turn_for
from solver.trays import bfs as tray_bfs
from solver.trays.puzzle import TrayPuzzle

DEFAULT_METHOD = "bfs"
SearchFunction = Callable[[Any, Stop, Progress, int], Result]  # of a puzzle, on so many threads


@dataclass(frozen=True, slots=True)
class Request:
    """A puzzle to solve, with the method and the limits."""

    puzzle: AnyPuzzle
    method: str = DEFAULT_METHOD
    metric: str = TILES_METRIC
    heuristic: str | own_heuristic.Heuristic | None = None
    time_limit: float | None = None
    threads: int | None = None  # every core, if it is not given
    many: bool = False  # other boards of its size will follow
    falls_back: bool = True  # at the time limit, another method's solution will do


class Proves(Enum):
    ALWAYS = auto()  # if it finishes, its answer is a shortest one
    SOMETIMES = auto()  # it improves on its answer until time is up, and may reach the bound
    NEVER = auto()


class LimitWords(NamedTuple):
    """What is said when a search meets a limit before it has a solution."""

    time: str
    memory: str


_USE_BFS = LimitWords(
    phrase(
        "{method} stopped at its time limit of {limit} s, at depth {depth}, after examining "
        "{boards:,} boards. Use the bfs method, which prunes."
    ),
    phrase(
        "{method} stopped at its memory limit of {limit}, at depth {depth}, after "
        "examining {boards:,} boards. Use the bfs method, which prunes."
    ),
)
_FOR_TRAYS = LimitWords(
    phrase(
        "The search stopped at its time limit of {limit} s, after examining {boards:,} positions. "
        "If this tray has a solution, its length is {bound} or more."
    ),
    phrase(
        "The search stopped at its memory limit of {limit}, after examining {boards:,} positions. "
        "If this tray has a solution, its length is {bound} or more."
    ),
)


def _any(puzzle: AnyPuzzle) -> bool:
    return True


def _ordinary(puzzle: TilePuzzle) -> bool:
    return puzzle.is_ordinary


def _up_to_9_cells(puzzle: TilePuzzle) -> bool:
    return puzzle.is_ordinary and puzzle.size.cells <= 9


def _up_to_10_cells(puzzle: TilePuzzle) -> bool:
    """An array indexed by Cantor rank has 10! entries here, and 11 times as many after."""
    return puzzle.is_ordinary and puzzle.size.cells <= 10


def _with_tables(puzzle: TilePuzzle) -> bool:
    return puzzle.is_ordinary and compiled.has_tables(puzzle.size)


def _fifteen_with_corner_blank(puzzle: TilePuzzle) -> bool:
    return _with_tables(puzzle) and turn_for(puzzle.goal).layout == CORNER


class Later(NamedTuple):
    """A search that is imported when it is first wanted, since numpy would slow the start."""

    load: Callable[[], SearchFunction]


@Later
def _pruned_bfs() -> SearchFunction:
    from solver import pruned_bfs

    return pruned_bfs.search


def _later(location: str) -> Later:
    """A search by its module and name. These only make things faster, or count slides."""
    return Later(cache(partial(resolve_name, location)))


class Engine(NamedTuple):
    """A search, with the requests that it serves and what it needs."""

    search: SearchFunction | Later
    serves: Callable[[Any], bool] = _ordinary  # asked only about puzzles of its kind
    metric: str = TILES_METRIC
    kind: type[AnyPuzzle] = TilePuzzle
    heuristics: tuple[str | None, ...] = (None,)
    proves: Proves = Proves.ALWAYS
    needs: Callable[[Any], Resource[Any]] | None = None  # a puzzle's compiled code and tables
    seconds: float | None = None  # its time limit, if none is given
    stand_in: "Engine | None" = None  # needs no compiler, and goes first while this is not ready
    needs_solution: bool = False  # it improves on one with few tiles, which it must be given
    is_for_many: bool = False  # it is worth its set-up only if more boards will follow
    polls: bool = False  # it asks whether to stop, and no kernel of it watches the flag
    is_shared: bool = False  # the window's searches share their work, as `shared_search.py` says
    limit_words: LimitWords = _USE_BFS

    def can_serve(self, request: Request) -> bool:
        is_worth_it = request.many or not self.is_for_many
        return isinstance(request.puzzle, self.kind) and is_worth_it and self.serves(request.puzzle)

    def load(self) -> SearchFunction:
        return self.search.load() if isinstance(self.search, Later) else self.search


class Method(NamedTuple):
    title: str  # as the screen names it
    chooses: str  # how it picks the next board, in one sentence
    engines: list[Engine]  # the first that serves a request is used
    accepts_unproved: bool = False  # at the time limit it answers with the best on offer
    teaches: bool = False  # it is a person's way, told in steps, and takes no part in a race


# These have names since they are used outside the list, or twice in it.
TEXTBOOK = Engine(bfs.search, _up_to_9_cells)
RANKED = Engine(_later("solver.methods.ranked:search"), _up_to_10_cells)
_BOTH_ENDS = Engine(_later("solver.methods.ranked:search_from_both_ends"), _up_to_10_cells)
_FEWER_SLIDES = Engine(
    _later("solver.methods.few_slides:improve"),
    metric=SLIDES_METRIC,
    proves=Proves.SOMETIMES,
    seconds=2.0,
    needs_solution=True,
)
_PLAIN_TRAYS = Engine(
    partial(tray_bfs.search, gives_way=compiled.TRAY_CODE.is_ready),
    _any,
    kind=TrayPuzzle,
    seconds=10.0,
    polls=True,
    limit_words=_FOR_TRAYS,
)
_TRAYS = _PLAIN_TRAYS._replace(
    search=_later("solver.compiled.trays.search:search"),
    proves=Proves.SOMETIMES,
    needs=compiled.tray_code_for,
    stand_in=_PLAIN_TRAYS,
    is_shared=True,
)

METHODS = {
    "bfs": Method(
        phrase("Pruned BFS"),
        phrase(
            "Takes the nearest board first, and on large puzzles drops any that a bound rules out."
        ),
        [
            # A batch of 3×3 boards shares one tree.
            Engine(
                _later("solver.methods.ranked:search_or_recall"), _up_to_9_cells, is_for_many=True
            ),
            TEXTBOOK,  # Space on a 3×3
            _BOTH_ENDS,  # 10 cells
            Engine(  # Space on a 4×4, and any other size from 12 to 16 cells
                _later("solver.compiled.patterns.search:bfs"),
                _with_tables,
                needs=compiled.tables_for,
                stand_in=Engine(_pruned_bfs, proves=Proves.SOMETIMES, needs=small_tables_for),
            ),
            Engine(  # larger boards
                _later("solver.compiled.beam.search:bfs"),
                proves=Proves.SOMETIMES,
                needs=compiled.kernels_for,
                seconds=2.0,
                stand_in=Engine(
                    _later("solver.methods.shortcuts:search"), proves=Proves.SOMETIMES, seconds=2.0
                ),
            ),
            Engine(bfs.search_until_found, _any),  # levels with blocks or alike tiles
            _TRAYS,
            Engine(_later("solver.methods.few_slides:search"), _up_to_10_cells, SLIDES_METRIC),
            Engine(
                _later("solver.compiled.slides.search:search"),
                _fifteen_with_corner_blank,
                SLIDES_METRIC,
                needs=compiled.slide_tables_for,
                stand_in=_FEWER_SLIDES,
            ),
            _FEWER_SLIDES,
        ],
        accepts_unproved=True,
    ),
    "plain": Method(
        phrase("Plain BFS"),
        phrase("Takes the nearest board first, and drops none."),
        [RANKED, Engine(bfs.search_until_found, _any)],
    ),
    "guided": Method(
        phrase("Greedy search"),
        phrase("Takes the board with the fewest misplaced tiles."),
        [Engine(guided.search, proves=Proves.NEVER)],
        accepts_unproved=True,
    ),
    "astar": Method(
        phrase("A*"),
        phrase("Takes the board with the least depth plus Manhattan distance."),
        [
            Engine(astar.by_misplaced, heuristics=("misplaced",)),
            Engine(astar.search, heuristics=("manhattan", None)),
            Engine(astar.by_conflicts, heuristics=("conflicts",)),
        ],
    ),
    "idastar": Method(
        phrase("IDA*"),
        phrase("Takes the newest board, and turns back at a limit that rises each round."),
        [
            Engine(
                _later("solver.compiled.patterns.search:idastar"),
                _with_tables,
                needs=compiled.tables_for,
            ),
            Engine(_later("solver.compiled.beam.search:idastar"), needs=compiled.kernels_for),
        ],
        accepts_unproved=True,
    ),
    "human": Method(
        phrase("Row by row"),
        phrase("Goes row by row as a person does, and never disturbs a tile that it has placed."),
        [Engine(human.search, proves=Proves.NEVER)],
        teaches=True,
    ),
}
HEURISTICS = [name for engine in METHODS["astar"].engines for name in engine.heuristics if name]


def engine_for(request: Request) -> Engine:
    """The first engine of the method that serves the request. Raises `ValueError` if none does."""
    if callable(request.heuristic):
        engines_with(request.method, request.metric, HEURISTICS[0])  # it goes where a name does
        search = partial(own_heuristic.search, heuristic=request.heuristic)
        return Engine(search, proves=Proves.NEVER)
    for engine in engines_with(request.method, request.metric, request.heuristic):
        if engine.can_serve(request):
            return engine
    message = tr(
        "The method {method} cannot serve blocks or alike tiles in the metric {metric}.",
        method=request.method,
        metric=request.metric,
    )
    raise ValueError(message)


@cache
def engines_with(method: str, metric: str, heuristic: str | None) -> list[Engine]:
    """The engines with those options. Raises `ValueError` if there are none."""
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


def title_of(method: str, puzzle: AnyPuzzle) -> str:
    """A method's name, by the search that really runs on that puzzle."""
    if method == DEFAULT_METHOD and always_shortest(puzzle):
        return tr("BFS with pattern tables") if engine_for(Request(puzzle)).needs else tr("BFS")
    return tr(METHODS[method].title)


def always_shortest(puzzle: AnyPuzzle) -> bool:
    """Whether the default method proves its answer for every puzzle like this one."""
    return engine_for(Request(puzzle)).proves is Proves.ALWAYS


def uncompiled_engine(puzzle: AnyPuzzle) -> Engine:
    """For an ordinary puzzle, a search that needs nothing compiled and always finds a solution."""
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
