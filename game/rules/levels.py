"""Levels with a fresh start: another like one of the Journey's, and the level of the day."""

from datetime import date
from typing import NamedTuple

from game.rules.game import Game, Mark, level_game
from game.rules.journey import Level, levels
from solver.analysis.starts import another_start, draw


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


def another_like(level: Level, seed: int) -> Game:
    """It searches, so the window calls it in a task."""
    first = levels()[level.id]
    return _game_at(first, level.par, f"slidewise {level.id} {seed}")


def level_of_the_day(day: date) -> Level:
    """The one whose pieces and goal it has."""
    ids = WEEK[day.weekday()].level_ids.split()
    return levels()[ids[draw(f"slidewise level {day}", len(ids))]]


def daily_level_game(day: date) -> Game:
    """It searches, so the window calls it in a task."""
    game = _game_at(level_of_the_day(day), WEEK[day.weekday()].par, f"slidewise start {day}")
    game.daily = day
    return game


def _game_at(level: Level, par: int, seed: str) -> Game:
    game = level_game(level._replace(puzzle=another_start(level.puzzle, par, seed), par=par))
    game.mark(Mark.SEEDED)
    return game
