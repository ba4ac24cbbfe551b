"""What stands beside the board in an ordinary game. A game's origin may name another panel."""

from collections.abc import Collection, Sequence

from game.commands import Actions
from game.rules.game import Mark
from game.rules.modes import CLASSIC
from game.screens.panel import controls, info_card
from game.screens.panel.actions import play_actions
from game.screens.panel.win import Win
from game.screens.stack import ScreenStack
from game.ui.board.grid import GridView
from game.ui.box import Box
from game.ui.canvas import BODY
from game.ui.theme import Theme
from game.ui.widgets import Ui
from solver.language import phrase, tr


class Panel:
    win = Win  # what takes its place once the player has ended the game
    cost_of_help = phrase("Using Hint or Solve sets no record.")
    allowed_commands: Collection[str] | None = None  # if keys may do only some
    menu: Sequence[str] = (  # by group. Those that cannot be done now are left out.
        "redo restart another pause new-session",
        "copy copy-solution paste editor",
        "chooser help",
    )

    def __init__(self, screens: ScreenStack) -> None:
        self.screens = screens
        self.session = screens.session

    def actions(self) -> Actions:
        return play_actions(self.screens)

    def tinted(self, theme: Theme) -> Theme:
        return theme

    @property
    def is_solve_loudest(self) -> bool:
        return True

    @property
    def shows_goal(self) -> bool:
        return bool(self.screens.look.picture) or Mark.CUSTOM_GOAL in self.session.game.marks

    def draw_on_board(self, ui: Ui, view: GridView, won: float) -> None:
        """Draw anything of its own over the board. `won` goes from 0 to 1 after a win."""

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        figures, between = box.cut_top(controls.FIGURES.height, 12)
        if ui.tall:
            figures, buttons = figures.columns(1, 1, gap=24)
        else:
            buttons, between = between.cut_bottom(controls.BUTTONS.height)
        controls.draw_figures(ui, figures, self.screens)
        if not (self.session.game.paused or info_card.draw_activity(ui, between, self.screens)):
            self._draw_at_rest(ui, between)
        controls.draw_buttons(
            ui, buttons, self.screens, actions, tr(self.cost_of_help), self.is_solve_loudest
        )

    def _draw_at_rest(self, ui: Ui, box: Box) -> None:
        if self.session.shows_distance:
            row, box = box.cut_top(24)
            info_card.draw_distance(ui, row.inset(4, 0), self.session)
        mode = self.session.game.mode
        rules = tr("Put the numbers in order. Click a tile beside the gap, or use the arrow keys.")
        if self.shows_goal:
            info_card.draw_goal(ui, box, self.screens)
        elif not self.session.game.outcome:
            self.draw_welcome(ui, box, rules if mode is CLASSIC else tr(mode.about))

    def draw_welcome(self, ui: Ui, box: Box, rules: str) -> None:
        if not self.session.game.under_way:
            ui.paragraph(rules, box.inset(4, 8), BODY, ui.theme.muted)
