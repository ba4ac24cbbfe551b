"""The board on the screen, with one widget for each kind of puzzle."""

from game.rules.game import Game
from game.screens.boards.tiles import TileWidget
from game.screens.boards.tray import TrayWidget
from game.screens.boards.widget import BoardWidget
from game.ui.board.tiles import Look
from game.ui.box import Box
from game.ui.widgets import Ui
from solver.puzzle import AnyPuzzle

WIDGETS: tuple[type[BoardWidget], ...] = TileWidget, TrayWidget


def widget_for(puzzle: AnyPuzzle) -> type[BoardWidget]:
    return next(widget for widget in WIDGETS if widget.serves(puzzle))


def draw_game(ui: Ui, room: Box, game: Game, look: Look) -> None:
    """Draw a game as it stands. If its board is hidden, its goal stands for it."""
    state = None if game.is_hidden else game.history.state
    widget_for(game.puzzle).draw_still(ui, room, game.puzzle, state, look)
