"""Playing a level: one of the Journey's, another like it, the level of the day, or your own."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from game.rules.game import SOLVED_FOR_YOU, Game, Mark, Origin
from game.rules.journey import Level, chapter_of, level_after, levels
from game.rules.modes import JOURNEY
from solver.analysis.starts import another_start, stable_random_index
from solver.language import tr, written_date


class Weekday(NamedTuple):
    par: int
    level_ids: str  # of those whose pieces and goals it borrows, with spaces between


# From Monday. A change here would give past dates other levels, and imports would refuse them.
WEEK = (
    Weekday(
        7,
        "austria denmark france germany ireland italy japan netherlands sweden switzerland ukraine",
    ),
    Weekday(
        8,
        "a-tight-squeeze moving-day so-near the-attic the-piano the-wardrobe",
    ),
    Weekday(
        11,
        "a-fried-egg chessboard impossible pot-to-top puzzle slides steps tennessee",
    ),
    Weekday(
        12,
        "a-missing-corner courtyard crossroads island left-or-right mushroom round-the-pillar "
        "spectacles",
    ),
    Weekday(
        13,
        "almost-out gridlock nose-to-tail roadworks the-ferry",
    ),
    Weekday(
        16,
        "the-anvil the-gatekeepers the-horseshoe the-locksmith",
    ),
    Weekday(
        28,
        "biyi-hengkong chachi-nanfei duse-yaodao jiezu-xiandeng klotski pennant qiandang-houzu "
        "shuixie-butong sijiang-lianguan wujiang-bigong yongchuang-wuguan",
    ),
)


@dataclass
class JourneyLevel(Origin):
    """A level of the Journey, from its own start. The other levels change some of its answers."""

    level: Level

    panel = "level"
    is_shared = is_always_kept = True
    earns_stars = True  # on the Journey's map

    @property
    def name(self) -> str:
        return tr(self.level.title)

    @property
    def place(self) -> str:
        """The line above its name."""
        return f"{tr(chapter_of(self.level).title)} · {self.level.number}"

    @property
    def par(self) -> int:
        return self.level.par if self.level.is_proved else 0

    def learn_par(self, moves: int, is_proved: bool) -> None:
        self.level = self.level._replace(par=moves, is_proved=is_proved)

    @property
    def has_own_tiles(self) -> bool:
        return True

    def next_game(self) -> Game | None:
        following = level_after(self.level)
        return following and level_game(following)

    def is_taken_up_by(self, left: Game) -> bool:
        is_given_up = left.marks & {Mark.RESTARTED, *SOLVED_FOR_YOU}
        return left.origin == self and not is_given_up

    def stored_fields(self) -> dict[str, object]:
        return super().stored_fields() | {"level": self.level.id}


@dataclass(eq=False)
class OwnTray(JourneyLevel):
    panel = "own tray"
    is_shared = earns_stars = False

    def __eq__(self, other: object) -> bool:
        """It is the same tray whether or not its par has been found yet."""
        return isinstance(other, OwnTray) and other.level.puzzle == self.level.puzzle


@dataclass
class AnotherLikeIt(JourneyLevel):
    earns_stars = False

    @property
    def place(self) -> str:
        return tr("Another like it")


@dataclass
class LevelOfTheDay(JourneyLevel):
    day: date

    panel = "daily level"
    earns_stars = False

    @property
    def name(self) -> str:
        return tr("Level of the day")

    @property
    def place(self) -> str:
        return written_date(self.day, "MMMMd")

    def next_game(self) -> None:
        return None

    def stored_fields(self) -> dict[str, object]:
        return super().stored_fields() | {"daily": self.day.isoformat()}


def level_origin(game: Game) -> JourneyLevel:
    """The origin of a game that is known to be a level."""
    assert isinstance(game.origin, JourneyLevel)
    return game.origin


def level_game(level: Level) -> Game:
    if level.chapter:
        return Game(level.puzzle, JourneyLevel(level), mode=JOURNEY)
    return Game(level.puzzle, OwnTray(level), {Mark.TYPED}, JOURNEY)


def another_like(level: Level, seed: int) -> Game:
    """A fresh start with that level's par. It searches, so the window calls it in a task."""
    fresh = _starting_afresh(levels()[level.id], level.par, f"slidewise {level.id} {seed}")
    return Game(fresh.puzzle, AnotherLikeIt(fresh), {Mark.SEEDED}, JOURNEY)


def level_of_the_day(day: date) -> Level:
    """The level of the Journey whose pieces and goal that day borrows."""
    ids = WEEK[day.weekday()].level_ids.split()
    return levels()[ids[stable_random_index(f"slidewise level {day}", len(ids))]]


def daily_level_game(day: date) -> Game:
    """The level of that day. It searches, so the window calls it in a task."""
    par = WEEK[day.weekday()].par
    fresh = _starting_afresh(level_of_the_day(day), par, f"slidewise start {day}")
    return Game(fresh.puzzle, LevelOfTheDay(fresh, day), {Mark.SEEDED}, JOURNEY)


def _starting_afresh(level: Level, par: int, seed: str) -> Level:
    return level._replace(puzzle=another_start(level.puzzle, par, seed), par=par)
