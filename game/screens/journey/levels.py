"""How the screens show a level, and say what its next star needs."""

from game.rules.journey import Attempt, Level
from game.screens.boards import widget_for
from game.screens.stack import ScreenStack
from game.ui.box import Box
from game.ui.widgets import Ui
from solver.language import plural, prose, tr


def draw_level_board(ui: Ui, room: Box, level: Level, state: object, screens: ScreenStack) -> None:
    """Draw a level in that state, or with None its goal."""
    look = screens.level_look(level.signs)
    widget_for(level.puzzle).draw_still(ui, room, level.puzzle, state, look)


def best_known_words(level: Level) -> str:
    return plural("Best known: {n} move.", "Best known: {n} moves.", level.par)


def next_star_words(level: Level, best: Attempt | None) -> str:
    if not level.par:
        return ""
    if not (level.is_proved or (best and best.helped)):
        stars = tr("Match it for three stars, or take {most} for two.", most=level.two_stars)
        return prose(best_known_words(level), stars)
    if best is None:
        three = plural("Three stars need {n} move.", "Three stars need {n} moves.", level.par)
        return prose(three, tr("Two need {most} or fewer.", most=level.two_stars))
    if best.stars == 3:
        return plural(
            "Your best is {n} move, for three stars.",
            "Your best is {n} moves, for three stars.",
            best.moves,
        )
    if best.stars == 2:
        return plural(
            "The third star needs {n} move.", "The third star needs {n} moves.", level.par
        )
    if best.helped:
        return tr(
            "The second star needs {most} moves or fewer, with no hint.", most=level.two_stars
        )
    return tr("The second star needs {most} moves or fewer.", most=level.two_stars)
