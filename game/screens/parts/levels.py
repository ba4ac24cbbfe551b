"""How the screens show a level, and say what its next star needs."""

from game.rules.journey import Attempt, Level
from game.settings import Settings
from game.ui.board.tiles import Look, by_rows
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.widgets import Ui
from solver.board import Board
from solver.language import plural, tr


def level_look(level: Level, settings: Settings) -> Look:
    return Look(by_rows(settings.colours), signs=level.signs)


def draw_level_board(ui: Ui, room: Box, level: Level, board: Board, settings: Settings) -> None:
    view = BoardView(ui, room, level.puzzle.goal)
    view.draw(at_rest(board), level_look(level, settings), ticks=False)


def next_star_words(level: Level, best: Attempt | None) -> str:
    if best is None:
        return plural("Three stars need {n} move.", "Three stars need {n} moves.", level.par)
    if best.stars(level) == 3:
        return plural(
            "Your best is {n} move, for three stars.",
            "Your best is {n} moves, for three stars.",
            level.par,
        )
    if best.stars(level) == 2:
        return plural(
            "The third star needs {n} move.", "The third star needs {n} moves.", level.par
        )
    if best.helped:
        return tr(
            "The second star needs {most} moves or fewer, with no hint.", most=level.two_stars
        )
    return tr("The second star needs {most} moves or fewer.", most=level.two_stars)
