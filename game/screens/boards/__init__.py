"""The board on the screen, with one widget for each kind of puzzle."""

from game.screens.boards.tiles import TileWidget
from game.screens.boards.tray import TrayWidget
from game.screens.boards.widget import BoardWidget
from solver.puzzle import AnyPuzzle

WIDGETS: tuple[type[BoardWidget], ...] = TileWidget, TrayWidget


def widget_for(puzzle: AnyPuzzle) -> type[BoardWidget]:
    return next(widget for widget in WIDGETS if widget.serves(puzzle))
