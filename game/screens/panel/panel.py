"""What stands beside the board in an ordinary game. A game's origin may name another panel."""

from collections.abc import Collection, Sequence

from game.commands import Action, Actions, action, by_id
from game.rules.game import Mark
from game.rules.modes import CLASSIC
from game.screens.panel import controls, info_card, stars
from game.screens.panel.actions import play_actions
from game.screens.panel.ladder import Rung, draw_ladder
from game.screens.panel.win import Win
from game.screens.stack import ScreenStack
from game.ui.board.grid import GridView
from game.ui.box import Box, Column
from game.ui.canvas import BODY, SMALL
from game.ui.theme import Theme
from game.ui.widgets import Ui
from solver.language import tr

BUTTONS = Column(44, 52)


class Panel:
    win = Win  # what takes its place once the player has ended the game
    shows_solve = True  # or else it is there to be thought out, and Solve is in the ladder alone
    allowed_commands: Collection[str] | None = None  # if keys may do only some
    menu: Sequence[str] = (  # by group. Those that cannot be done now are left out.
        "redo restart another pause new-session",
        "copy copy-solution paste editor",
        "chooser help",
    )

    def __init__(self, screens: ScreenStack) -> None:
        self.screens = screens
        self.session = screens.session
        self._ladder_anchor = screens.menu_anchor

    def actions(self) -> Actions:
        ladder = action("ladder", self._open_ladder, not self.session.game.outcome)
        return play_actions(self.screens) | by_id(ladder)

    def tinted(self, theme: Theme) -> Theme:
        return theme

    @property
    def is_solve_loudest(self) -> bool:
        return True

    @property
    def shows_goal(self) -> bool:
        return bool(self.screens.look.picture) or Mark.CUSTOM_GOAL in self.session.game.marks

    @property
    def beside_clock(self) -> str:
        return controls.place_in_run(self.session.game)

    def rungs(self) -> list[Rung]:
        """What each step of the ladder of help does, from the least to the most."""
        session = self.session
        actions = self.actions()
        distance = tr("Shows how far you are from solved")
        guide = tr("Marks each step, row by row")
        return [
            Rung(actions["distance"], distance, Mark.DISTANCE, session.shows_distance),
            Rung(actions["hint"], tr("Marks the next move"), Mark.HINT),
            Rung(actions["guide"], guide, Mark.GUIDED, bool(session.tutor)),
            Rung(actions["solve"], tr("Plays the whole solution"), Mark.SOLVER),
        ]

    def _open_ladder(self) -> None:
        anchor = self.screens.menu_anchor if self.screens.screen.bare else self._ladder_anchor
        self.screens.panel = lambda ui: draw_ladder(ui, anchor, self.rungs(), self.screens)

    def draw_on_board(self, ui: Ui, view: GridView, won: float) -> None:
        """Draw anything of its own over the board. `won` goes from 0 to 1 after a win."""

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        session = self.session
        has_stars = session.stars_need_a_search
        figures, between = box.cut_top(controls.FIGURES.height + has_stars * (stars.HEIGHT + 8), 12)
        if ui.tall:
            figures, buttons = figures.columns(1, 1, gap=24)
        else:
            buttons, between = between.cut_bottom(BUTTONS.height)
        controls.draw_figures(ui, figures, self.screens, self.beside_clock)
        if has_stars:
            self.draw_stars(ui, figures.cut_bottom(stars.HEIGHT)[0])
        if not (session.game.paused or info_card.draw_activity(ui, between, self.screens)):
            self._draw_at_rest(ui, between)
        self.draw_buttons(ui, buttons, actions, actions["new"])

    def draw_stars(self, ui: Ui, box: Box) -> None:
        needs = stars.moves_for_stars(self.session)
        within_reach = stars.stars_within_reach(self.session)
        stars.draw_star_targets(ui, box, needs, within_reach, self.session.metric)

    def draw_buttons(self, ui: Ui, box: Box, actions: Actions, *others: Action) -> None:
        """Draw Undo and those others, and under them the one large button."""
        session = self.session
        row, large = BUTTONS.rows(box)
        is_busy = (session.automatic and not session.game.outcome) or session.dealer.busy
        small = [actions["undo"], *([actions["stop"]] if is_busy else others)]
        if actions["declare"].enabled:
            ui.button(large, actions["declare"], "primary", key=True)
        elif session.game.outcome and not session.game.paused:
            ui.button(large, actions["next"], "primary")
        elif self.shows_solve or session.automatic:
            is_loud = self.is_solve_loudest or session.automatic
            ui.button(large, actions["solve"], "primary" if is_loud else "normal", key=True)
        else:
            self._ladder_anchor = large
            ui.button(large, actions["ladder"])
            ui.buttons(row, *small)
            return
        self._ladder_anchor = row
        ui.buttons(row, *small, actions["ladder"])

    def _draw_at_rest(self, ui: Ui, box: Box) -> None:
        session = self.session
        box = info_card.draw_hint(ui, box, session)
        if session.shows_distance:
            row, remark, box = box.rows(24, 24, gap=2)
            info_card.draw_distance(ui, row.inset(4, 0), session)
            words = tr("No record is set while the distance shows.")
            ui.text(words, remark.inset(4, 0), SMALL, ui.theme.muted)
        mode = session.game.mode
        rules = tr("Put the numbers in order. Click a tile beside the gap, or use the arrow keys.")
        if session.game.solved and session.game.origin.to_lift:
            ui.paragraph(info_card.lifting_words(session.game), box.inset(4, 8), BODY)
        elif self.shows_goal:
            info_card.draw_goal(ui, box, self.screens)
        elif not (session.game.outcome or session.coach.asks or session.shows_distance):
            self.draw_welcome(ui, box, rules if mode is CLASSIC else tr(mode.about))

    def draw_welcome(self, ui: Ui, box: Box, rules: str) -> None:
        if not self.session.game.under_way:
            ui.paragraph(rules, box.inset(4, 8), BODY, ui.theme.muted)
