"""What stands beside the board in an ordinary game. A mode may name another panel."""

from game.background import LatestTask
from game.commands import Actions
from game.screens.panel import controls
from game.screens.panel.actions import play_actions
from game.screens.panel.info_card import draw_info_card
from game.screens.panel.win import Win
from game.screens.parts import transport
from game.screens.stack import ScreenStack
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.widgets import Ui


class Panel:
    def __init__(self, screens: ScreenStack) -> None:
        self.screens = screens
        self.session = screens.session

    def actions(self) -> Actions:
        return play_actions(self.screens)

    def win(self, task: LatestTask) -> Win:
        """What takes its place once the player has ended the game."""
        return Win(self.screens, task)

    def draw_marks(self, view: BoardView) -> None:
        """Anything of its own that goes on the board."""

    def draw(self, ui: Ui, box: Box, actions: Actions) -> Box:
        """Gives the room that a notice may cover."""
        figures, between = box.cut_top(controls.FIGURES_HEIGHT)
        if ui.tall:
            figures, buttons = figures.columns(1, 1, gap=24)
        else:
            buttons, between = between.cut_bottom(controls.BUTTONS_HEIGHT)
        controls.draw_figures(ui, figures, self.screens)
        draw_info_card(ui, between, self.screens)
        controls.draw_buttons(ui, buttons, self.screens, actions)
        if self.session.game.shown_path or self.session.tutor:  # keep their buttons clear
            return between.cut_bottom(2 * transport.HEIGHT + 8)[1]
        return between
