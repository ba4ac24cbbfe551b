"""The words for a game's marks and difficulty."""

from collections.abc import Iterable

from game.rules.game import Mark
from game.rules.modes import DIFFICULTY_NAMES
from solver.analysis.difficulty import DIFFICULTIES
from solver.language import phrase, tr

_MARK_WORDS: dict[str, str] = {
    Mark.SOLVER: phrase("solver used"),
    Mark.HINT: phrase("hint used"),
    Mark.DISTANCE: phrase("distance shown"),
    Mark.RESTARTED: phrase("restarted"),
    Mark.SEEDED: phrase("chosen shuffle"),
    Mark.TYPED: phrase("typed in"),
    Mark.CUSTOM_GOAL: phrase("custom goal"),
    Mark.PASTED_MOVES: phrase("pasted moves"),
    Mark.GUIDED: phrase("guided"),
    Mark.RELAXED: phrase("child's game"),
    Mark.CONTINUED: phrase("continued"),
}


def mark_words(mark: str) -> str:
    return tr(_MARK_WORDS.get(mark, mark))


def why_no_record(marks: Iterable[str]) -> str:
    return tr("Sets no record: {reasons}.", reasons=tr(", ").join(map(mark_words, marks)))


def difficulty_names() -> dict[str, str]:
    """The name of each difficulty, from the easiest to a full shuffle."""
    in_order = sorted(DIFFICULTIES, key=lambda name: name == "random")
    return {name: tr(DIFFICULTY_NAMES[name]) for name in in_order}
