"""The panel of a newcomer's first games, which invites them to the Journey."""

from functools import partial

from game.commands import Action
from game.screens.journey import scenery
from game.screens.panel.panel import Panel
from game.ui.board.view import miniature
from game.ui.box import Box
from game.ui.canvas import LABEL, SMALL
from game.ui.widgets import Ui
from solver.language import tr


class InvitationPanel(Panel):
    @property
    def is_solve_loudest(self) -> bool:
        return bool(self.screens.look.picture)

    def draw_welcome(self, ui: Ui, box: Box, rules: str) -> None:
        solved = self.session.game.tile_puzzle.goal
        top, invitation = box.columns(1, 1, gap=16) if ui.tall else box.cut_top(box.h * 0.4)
        goal, beside = top.cut_left(min(top.h, top.w * 0.45), 12)
        label, beside = beside.centred(beside.w, 108).cut_top(16, 2)
        miniature(ui, goal, solved, solved, self.screens.look.colours)
        ui.caption(tr("Goal"), label)
        ui.paragraph(rules, beside, SMALL, ui.theme.muted)
        self._draw_invitation(ui, invitation)

    def _draw_invitation(self, ui: Ui, box: Box) -> None:
        start = Action(tr("Start the Journey"), partial(self.screens.open, "journey"))
        country = scenery.country(scenery.FIRST_CHAPTER)
        scenery.draw_scene(ui, box, country, 12)
        button, above = box.inset(10).cut_bottom(52)
        words = tr("New to this? It begins with one slide.")
        sign = above.centred(above.w, min(above.h, 32))
        ui.fill(sign, ui.theme.card, 16)
        ui.text(words, sign.inset(8, 0), LABEL, align="centre")
        ui.button(button, start, "primary")
