"""A player's daily puzzles: their results, the streak, and the line to share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from game.rules.clock import clock_face
from game.rules.game import DAILY, Game, Origin, most_stars
from game.rules.journey import Level
from game.rules.scoring import moves_for_stars, stars
from solver.analysis.routes import Route
from solver.language import phrase, tr, written_date
from solver.tiles.daily import daily_puzzle

SECOND_PUZZLE = "#2"  # in a shared line, it stands for the level of the day in every language
DIFFICULTY_BY_WEEKDAY = (
    phrase("Easy"),
    phrase("Easy"),
    phrase("Medium"),
    phrase("Medium"),
    phrase("Tricky"),
    phrase("Tricky"),
    phrase("Fully shuffled"),
)  # from Monday


class DailyResult(NamedTuple):
    day: date
    moves: int
    seconds: float
    most_stars: int  # that its help left
    on_time: bool  # it was solved on its own day, or before it

    @classmethod
    def of(cls, game: Game, day: date) -> "DailyResult":
        """The result of a game that has just been won."""
        return cls(day, game.history.total_moves, game.clock.banked, most_stars(game.marks), True)

    @property
    def helped(self) -> bool:
        return self.most_stars < 3

    def stars(self, par: Route) -> int:
        return stars(self.moves, moves_for_stars(par.moves, 16), self.most_stars)

    def level_stars(self, level: Level) -> int:
        return stars(self.moves, level.moves_for_stars, self.most_stars)

    def share_line(self, par: Route) -> str:
        against = tr("{moves} moves (par {par})", moves=self.moves, par=par.moves)
        if not par.shortest:
            against = tr("{moves} moves (par at most {par})", moves=self.moves, par=par.moves)
        return self._line([against, clock_face(self.seconds, hundredths=False)], self.stars(par))

    def level_share_line(self, level: Level) -> str:
        against = tr("{moves} moves (par {par})", moves=self.moves, par=level.par)
        return self._line([SECOND_PUZZLE, against], self.level_stars(level))

    def _line(self, figures: list[str], earned: int) -> str:
        parts = [tr("Slidewise daily {day}", day=self.day), *figures, ("★" * earned).ljust(3, "☆")]
        return " · ".join([*parts, tr("with help")] if self.helped else parts)


Results = Mapping[date, DailyResult]


@dataclass
class Daily(Origin):
    """The 4×4 that everyone gets on one day."""

    day: date
    difficulty: str = field(default=DAILY, kw_only=True)

    panel = "daily"
    is_shared = is_one_attempt = is_always_kept = True

    @property
    def name(self) -> str:
        return tr("Daily, {date}", date=written_date(self.day, "MMMMd"))

    @property
    def has_own_tiles(self) -> bool:
        return True

    def is_taken_up_by(self, left: Game) -> bool:
        return left.origin == self

    def stored_fields(self) -> dict[str, object]:
        return super().stored_fields() | {"daily": self.day.isoformat()}


def daily_game(day: date) -> Game:
    return Game(daily_puzzle(day), Daily(day))


def either(first: Results, second: Results) -> Results:
    """Two sets of results as one, with for each day one that was on time, if either was."""
    return {**first, **second, **{day: each for day, each in first.items() if each.on_time}}


def streak(results: Results, today: date) -> int:
    """Days in a row solved on the day. Today's puzzle can still be solved, so it breaks nothing."""
    solved = {day for day, result in results.items() if result.on_time}
    last = today if today in solved else today - timedelta(1)
    days = 0
    while last + timedelta(1) in solved:  # after flying west, tomorrow's may be solved already
        last += timedelta(1)
    while last - timedelta(days) in solved:
        days += 1
    return days
