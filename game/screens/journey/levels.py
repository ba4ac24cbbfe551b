"""How the screens show a level, and say what its next star needs."""

from game.rules.journey import Attempt, Level
from game.screens.boards.tray_view import TrayView
from game.settings import Settings
from game.ui.board.tiles import Look, by_rows
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.widgets import Ui
from solver.board import Board
from solver.language import plural, prose, tr
from solver.trays.puzzle import TrayPuzzle


def level_look(level: Level, settings: Settings) -> Look:
    return Look(by_rows(settings.colours), signs=level.signs)


def draw_level_board(
    ui: Ui, room: Box, level: Level, board: Board | None, settings: Settings
) -> None:
    """With no board, its goal."""
    puzzle = level.puzzle
    if isinstance(puzzle, TrayPuzzle):
        tray = puzzle.tray_on(board) if board else puzzle.tray.at_goal()
        TrayView(ui, room, tray).draw_tray()
        return
    view = BoardView(ui, room, puzzle.goal)
    positions = at_rest(board or puzzle.goal)
    if not board:  # plain tiles may end anywhere
        positions = [each for each in positions if not puzzle.is_plain(each[0])]
    view.draw(positions, level_look(level, settings), ticks=False)


def next_star_words(level: Level, best: Attempt | None) -> str:
    if not level.par:
        return ""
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
