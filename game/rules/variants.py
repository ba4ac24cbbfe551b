"""Levels with a fresh start: another like one of the Journey's, and the level of the day."""

from datetime import date
from typing import NamedTuple

from game.rules.game import Game, Mark, level_game
from game.rules.journey import Level, levels
from solver.analysis.starts import another_start, draw


class Weekday(NamedTuple):
    chapter: str  # whose pieces and goals it borrows
    par: int


WEEK = (
    Weekday("flags", 7),
    Weekday("big", 8),
    Weekday("words", 11),
    Weekday("blocks", 12),
    Weekday("traffic", 13),
    Weekday("shapes", 16),
    Weekday("classics", 28),
)  # from Monday


def another_like(level: Level, seed: int) -> Game:
    """It searches, so the window calls it in a task."""
    first = levels()[level.id]
    return _game_at(first, level.par, f"slidewise {level.id} {seed}")


def level_of_the_day(day: date) -> Level:
    """The one whose pieces and goal it has."""
    chapter, par = WEEK[day.weekday()]
    ids = sorted(
        id for id, level in levels().items() if level.chapter == chapter and level.par >= par
    )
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
