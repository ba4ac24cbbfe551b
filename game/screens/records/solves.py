"""What can be done with a stored solve, in Records and in the focus view alike."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.commands import Action
from game.rules.clock import to_the_millisecond
from game.rules.game import Game
from game.rules.modes import MODES
from game.rules.scoring import DNF, Category
from game.screens.review.review import ReviewScreen, copy_solve
from game.screens.stack import ScreenStack
from game.storage.records.record import Record
from game.ui.box import Box
from solver.language import phrase, tr
from solver.tiles.paths import SLIDES_METRIC, TILES_METRIC


class Measure(NamedTuple):
    """Something that solves are averaged by. The lower score is the better."""

    name: str
    of: Callable[[Record], float]
    written: Callable[[float, Category], str]

    def score(self, record: Record) -> float:
        return DNF if record.dnf else self.of(record)

    def words(self, score: float | None, category: Category) -> str:
        if score is None:
            return "–"
        return "DNF" if score == DNF else self.written(score, category)


def pace_words(record: Record) -> str:
    """The clock starts at the first move, so one move alone has no pace."""
    return f"{record.pace:.2f}" if record.total_moves > 1 else "–"


TIME = Measure(
    phrase("Time"), lambda record: record.score, lambda time, _: to_the_millisecond(time)
)
_RESULT = Measure(
    phrase("Result"),
    lambda record: record.score,
    lambda score, category: MODES[category.mode].score_words(score),
)
UNITS = {TILES_METRIC: phrase("Moves"), SLIDES_METRIC: phrase("Slides")}


def result_in(category: Category) -> Measure:
    """The measure that a category's games are ranked by."""
    return TIME if MODES[category.mode].scored_by == "seconds" else _RESULT


def measures(metric: str) -> tuple[Measure, ...]:
    return (
        TIME,
        Measure(
            UNITS[metric], lambda record: record.length(metric), lambda n, _: f"{round(n, 1):g}"
        ),
        Measure(phrase("Tiles/s"), lambda record: -record.pace, lambda pace, _: f"{abs(pace):.2f}"),
    )


class SolveActions:
    def __init__(self, screens: ScreenStack, changed: Callable[[], object]) -> None:
        self._screens = screens
        self._session = screens.session
        self._changed = changed
        self._deleted: list[Record] = []
        self._has_deleted = False

    @property
    def buttons(self) -> list[Action]:
        """The Undo delete button. It stays once shown, or a second click would hit another."""
        return [Action(tr("Undo delete"), self._restore, bool(self._deleted))] * self._has_deleted

    def show_menu(self, anchor: Box, record: Record) -> None:
        actions = [
            Action(tr("Review"), partial(self._with_game, record, self._review)),
            Action(tr("Copy solve"), partial(self._with_game, record, self._copy), not record.dnf),
            Action(tr("Retry, for practice"), partial(self._with_game, record, self._retry)),
            Action(tr("Delete"), partial(self._delete, record)),
        ]
        self._screens.show_menu(anchor, actions)

    def _with_game(self, record: Record, use: Callable[[Game], None]) -> None:
        try:
            game = record.unpack()
        except ValueError:
            self._session.notices.post(
                tr("This game's moves are damaged, so it cannot be replayed.")
            )
        else:
            use(game)

    def _review(self, game: Game) -> None:
        self._screens.push(ReviewScreen(self._screens, game))

    def _copy(self, game: Game) -> None:
        copy_solve(game, self._session.notices)

    def _retry(self, game: Game) -> None:
        self._screens.to_game()
        self._session.dealer.retry(game)

    def _delete(self, record: Record) -> None:
        self._deleted.append(record)
        self._has_deleted = True
        self._session.storage.records.delete(record)
        self._changed()

    def _restore(self) -> None:
        self._session.storage.records.delete(self._deleted.pop(), deleted=False)
        self._changed()
