"""Traffic jams and Klotskis without end, and the count of those that the player has solved."""

import re
from dataclasses import dataclass
from itertools import product, takewhile
from typing import NamedTuple

from game.rules.game import Game
from game.rules.journey import Level
from game.rules.levels import JourneyLevel
from game.rules.modes import DIFFICULTY_NAMES, JOURNEY
from solver.analysis.difficulty import KLOTSKI, TRAFFIC, TRAY_PARS, tray_difficulty
from solver.language import phrase, tr
from solver.trays.puzzle import TrayPuzzle
from solver.trays.tray import Tray, shape_of

KIND_NAMES = {TRAFFIC: phrase("Traffic"), KLOTSKI: phrase("Klotski")}
# Its par is in its id, so that a record or a row of an export has its stars without a search.
FRESH_ID = re.compile(rf"fresh-({TRAFFIC}|{KLOTSKI})-([1-9]\d{{0,2}})")
_CARVED_SHAPES = {shape_of(product(range(h), range(w))) for h, w in product((1, 2), repeat=2)}
_RUN_TO_MOVE_UP = 3  # three-star wins in a row


@dataclass
class FreshTray(JourneyLevel):
    """Its `difficulty` is the one that was asked for."""

    panel = "fresh tray"
    earns_stars = False

    @property
    def kind(self) -> str:
        return self.level.id.split("-")[1]

    @property
    def true_difficulty(self) -> str:
        """It is easier than was asked if there was no time to make that one."""
        return tray_difficulty(self.kind, self.par)

    @property
    def name(self) -> str:
        difficulty = tr(DIFFICULTY_NAMES[self.true_difficulty])
        return f"{tr(self.level.title)} · {difficulty}"


def fresh_level(kind: str, tray: Tray, par: int) -> Level:
    world = "carved" if all(piece.shape in _CARVED_SHAPES for piece in tray.pieces) else ""
    id = f"fresh-{kind}-{par}"
    return Level(id, "", 0, KIND_NAMES[kind], "", par, TrayPuzzle(tray), world=world)


def fresh_game(kind: str, difficulty: str, tray: Tray, par: int) -> Game:
    level = fresh_level(kind, tray, par)
    return Game(level.puzzle, FreshTray(level, difficulty=difficulty), mode=JOURNEY)


class Tally(NamedTuple):
    solved: int
    run: int  # three-star wins in a row, up to the latest


class _Result(NamedTuple):
    finished: float  # when it first was
    stars: int  # the most


class Tallies:
    """Each tray counts once, with its best attempt, as a level of the Journey does."""

    def __init__(self) -> None:
        self.lines: set[str] = set()  # of the trays that are not to be dealt again
        self._results: dict[tuple[str, str], dict[str, _Result]] = {
            (kind, difficulty): {} for kind, pars in TRAY_PARS.items() for difficulty in pars
        }

    def note(self, kind: str, par: int, line: str, finished: float, stars: int) -> None:
        results = self._results[kind, tray_difficulty(kind, par)]
        earlier = results.get(line, _Result(finished, stars))
        results[line] = _Result(min(finished, earlier.finished), max(stars, earlier.stars))
        self.lines.add(line)

    def of(self, kind: str, difficulty: str) -> Tally:
        results = sorted(self._results[kind, difficulty].values(), reverse=True)
        latest_first = [result.stars for result in results]
        run = takewhile(lambda stars: stars == 3, latest_first)
        return Tally(sum(stars > 0 for stars in latest_first), len(list(run)))

    def solved(self, kind: str) -> int:
        return sum(self.of(kind, difficulty).solved for difficulty in TRAY_PARS[kind])

    def step_up(self, kind: str, difficulty: str) -> str | None:
        """The next difficulty, if there is one and the player is ready for it."""
        names = list(TRAY_PARS[kind])
        harder = names[names.index(difficulty) + 1 :]
        return harder[0] if harder and self.of(kind, difficulty).run >= _RUN_TO_MOVE_UP else None
