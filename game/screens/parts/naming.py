"""How the screens speak of a game, and when they may not show it."""

from collections.abc import Iterable

from game.rules.game import Game, Mark
from game.rules.modes import DIFFICULTY_NAMES
from solver.analysis.difficulty import DIFFICULTIES
from solver.language import phrase, tr, written_date

_MARK_WORDS: dict[str, str] = {
    Mark.SOLVER: phrase("solver used"),
    Mark.HINT: phrase("hint used"),
    Mark.DISTANCE: phrase("distance shown"),
    Mark.RESTARTED: phrase("restarted"),
    Mark.SEEDED: phrase("seeded"),
    Mark.TYPED: phrase("typed in"),
    Mark.CUSTOM_GOAL: phrase("custom goal"),
    Mark.PASTED_MOVES: phrase("pasted moves"),
    Mark.GUIDED: phrase("guided"),
    Mark.RELAXED: phrase("relaxed"),
    Mark.CONTINUED: phrase("continued"),
}


def mark_words(mark: str) -> str:
    return tr(_MARK_WORDS.get(mark, mark))


def why_no_record(marks: Iterable[str]) -> str:
    return tr("Sets no record: {reasons}.", reasons=tr(", ").join(map(mark_words, marks)))


def name_of(game: Game) -> str:
    if game.level and game.daily:
        return tr("Level of the day")
    if game.level:
        return tr(game.level.title)
    if game.daily:
        return tr("Daily, {date}", date=written_date(game.daily, "MMMMd"))
    return str(game.category)


def difficulty_names() -> dict[str, str]:
    """From the easiest, which leaves a full shuffle last."""
    in_order = sorted(DIFFICULTIES, key=lambda name: name == "random")
    return {name: tr(DIFFICULTY_NAMES[name]) for name in in_order}


def is_hidden(game: Game) -> bool:
    """Whether nothing may give its board away."""
    return game.paused or game.mode.hides_tiles(game.under_way)
