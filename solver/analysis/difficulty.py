"""New boards at a chosen difficulty, which is their true distance where that can be found."""

from numbers import Integral
from random import Random

from solver.analysis.routes import find_route
from solver.board import Board, Size
from solver.language import in_english, tr
from solver.notation import SizeLike, read_size
from solver.runtime.threads import Stop
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled, walked

DIFFICULTIES = ("random", "easy", "medium", "hard")
TRAY_KINDS = TRAFFIC, KLOTSKI = "traffic", "klotski"  # that `fresh_trays.py` makes
# The lengths of their shortest solutions. A hard one is at least that long.
TRAY_PARS = {
    TRAFFIC: {"easy": range(5, 11), "medium": range(12, 21), "hard": range(25, 27)},
    KLOTSKI: {"easy": range(8, 16), "medium": range(20, 41), "hard": range(60, 62)},
}

# Easy, medium and hard as ranges of true distance, by a size's sides in rising order.
_DISTANCES = {
    (2, 2): ((1, 2), (3, 4), (5, 6)),
    (2, 3): ((4, 7), (10, 13), (17, 21)),
    (2, 4): ((6, 10), (16, 20), (30, 36)),
    (2, 5): ((8, 12), (20, 26), (42, 55)),
    (2, 6): ((8, 12), (24, 32), (57, 80)),
    (2, 7): ((10, 16), (28, 38), (76, 108)),
    (2, 8): ((10, 16), (32, 44), (100, 140)),
    (3, 3): ((6, 10), (14, 18), (26, 31)),
    (3, 4): ((8, 12), (20, 26), (42, 53)),
    (3, 5): ((10, 16), (26, 34), (60, 84)),
    (4, 4): ((10, 16), (26, 34), (60, 80)),
}
_SHUFFLE_MOVES_A_CELL = {"easy": 1, "medium": 3, "hard": 30}


def _distances(size: Size, difficulty: str) -> tuple[int, int] | None:
    ranges = _DISTANCES.get((min(size), max(size)))
    return ranges[DIFFICULTIES.index(difficulty) - 1] if ranges else None


def tray_difficulty(kind: str, par: int) -> str:
    """The hardest difficulty whose shortest length that par reaches."""
    reached = (name for name, pars in reversed(TRAY_PARS[kind].items()) if par >= pars[0])
    return next(reached, "easy")


def describe(size: Size, difficulty: str) -> str:
    if difficulty == "random":
        return tr("It starts from any solvable board.")
    if not (span := _distances(size, difficulty)):
        moves = _SHUFFLE_MOVES_A_CELL[difficulty] * size.cells
        return tr("It starts from a shuffle of {moves:,} moves.", moves=moves)
    low, high = span
    if difficulty == "hard":
        return tr("It starts from {low} or more moves away.", low=low)
    return tr("It starts from {low}–{high} moves away.", low=low, high=high)


def shuffle(size: SizeLike, *, seed: int | None = None, difficulty: str = "random") -> Board:
    """A solvable board of a size such as 4, "5x3" or (5, 3), for the usual goal.

    A seed gives the board that the game and the `shuffle` command give for it. The difficulty is
    "random", "easy", "medium" or "hard".
    """
    if difficulty not in DIFFICULTIES:
        choices = ", ".join(DIFFICULTIES)
        raise ValueError(f"There is no difficulty {difficulty!r}. Choose from {choices}.")
    if isinstance(seed, Integral):  # `Random` refuses numpy's integers
        seed = int(seed)
    with in_english():
        return scramble(preset(read_size(size)), difficulty, Random(seed), Stop())


def scramble(goal: Board, difficulty: str, random: Random, stop: Stop) -> Board:
    """A board of that difficulty. This may search, so a window calls it in the background."""
    if difficulty == "random":
        return shuffled(goal, random)
    span = _distances(goal.size, difficulty)
    while span:
        low, high = span
        if difficulty == "hard":
            board = shuffled(goal, random)
        else:
            board = walked(goal, random.randint(low, high + high // 4), random)
        route = find_route(TilePuzzle(board, goal), stop)
        if route.shortest and low <= route.moves <= high:
            return board
    board = goal
    while board == goal:
        board = walked(goal, _SHUFFLE_MOVES_A_CELL[difficulty] * goal.size.cells, random)
    return board
