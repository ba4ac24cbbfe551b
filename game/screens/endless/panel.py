"""A fresh tray on the main screen, and its result."""

from dataclasses import replace
from functools import partial

from game.commands import Action, Actions
from game.main_session import MainSession
from game.rules.endless import FreshTray
from game.rules.modes import DIFFICULTY_NAMES
from game.screens.endless.tallies import tally_words
from game.screens.journey.panel import LevelPanel
from game.screens.journey.win import LevelWin
from game.ui.box import Box, Column
from game.ui.canvas import BODY, SMALL, STRONG, TITLE
from game.ui.widgets import Ui
from solver.analysis.difficulty import KLOTSKI, TRAFFIC, TRAY_PARS
from solver.language import tr

_SCENERY = {TRAFFIC: "traffic", KLOTSKI: "classics"}  # chapters of the Journey
_TALLY = Column(20, 28, 22, 40, gap=4)


def _origin_of(session: MainSession) -> FreshTray:
    assert isinstance(session.game.origin, FreshTray)
    return session.game.origin


class FreshWin(LevelWin):
    def _draw_prize(self, ui: Ui, box: Box) -> None:
        session = self._session
        origin = _origin_of(session)
        tallies = session.keeper.tallies
        name, count, row, button = _TALLY.centred_rows(box)
        solved, run = tally_words(tallies.of(origin.kind, origin.true_difficulty))
        ui.text(origin.name, name, SMALL, ui.theme.muted, "centre")
        ui.text(solved, count, TITLE, align="centre")
        ui.text(run, row, BODY, align="centre")
        harder = tallies.step_up(origin.kind, origin.true_difficulty)
        if harder and origin.difficulty == origin.true_difficulty:
            label = tr("Ready for {difficulty}?", difficulty=tr(DIFFICULTY_NAMES[harder]))
            step_up = partial(session.play_endless, origin.kind, harder)
            ui.button(button, Action(label, step_up), "chosen")

    def _draw_result(self, ui: Ui, inside: Box, actions: Actions) -> None:
        if not self._session.dealer.busy:
            super()._draw_result(ui, inside, actions)
            return
        words, bar = Column(24, 12).centred_rows(inside)
        ui.text(tr("Getting your puzzle ready…"), words, STRONG, align="centre")
        ui.pulse(bar, self._screens.screen.pulse)


class FreshPanel(LevelPanel):
    win = FreshWin

    @property
    def _chapter(self) -> str:
        return _SCENERY[_origin_of(self.session).kind]

    def actions(self) -> Actions:
        actions = super().actions()
        return actions | {"new": replace(actions["new"], run=self.session.dealer.next_game)}

    def _onward(self) -> Action:
        return Action(tr("Next puzzle"), self.session.dealer.next_game)

    def _way_back(self) -> Action:
        return self.actions()["new"]

    def _tip(self) -> str:
        origin = _origin_of(self.session)
        if origin.par >= TRAY_PARS[origin.kind][origin.difficulty][0]:
            return ""
        return tr("This one is easier than you asked for, so that you need not wait.")

    def _draw_heading(self, ui: Ui, box: Box) -> None:
        origin = _origin_of(self.session)
        place, title = box.cut_top(18, 2)
        solved, run = tally_words(self.session.keeper.tallies.of(origin.kind, origin.difficulty))
        difficulty = tr(DIFFICULTY_NAMES[origin.difficulty])
        ui.text(f"{difficulty} · {solved} · {run}", place, SMALL, ui.theme.muted)
        choice, title = title.cut_right(124)
        ui.text(tr(origin.level.title), title, TITLE)
        names = {name: tr(DIFFICULTY_NAMES[name]) for name in TRAY_PARS[origin.kind]}
        play = partial(self.session.play_endless, origin.kind)
        choices = [Action(label, partial(play, name)) for name, label in names.items()]
        menu = partial(self.screens.show_menu, choice, choices)
        ui.dropdown(choice, "Difficulty", difficulty, menu, tip="")
