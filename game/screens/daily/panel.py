"""The two daily puzzles on the main screen, and their results."""

from dataclasses import replace
from functools import partial

from game.commands import Action, Actions
from game.desktop.clipboard import copy_result
from game.rules.daily import Daily, DailyResult, par_words
from game.rules.game import most_stars
from game.screens.journey.panel import LevelPanel
from game.screens.journey.win import LevelWin
from game.screens.panel.panel import Panel
from game.screens.panel.win import Win
from game.ui.box import Box
from game.ui.widgets import Ui
from solver.analysis.routes import Route
from solver.language import phrase, tr


class DailyWin(Win):
    title = phrase("Daily solved!")

    def _share_action(self, actions: Actions) -> Action:
        return Action(tr("Copy result"), self._share, bool(self._session.par.route))

    def _share(self) -> None:
        game = self._game
        par = self._session.par.route
        assert isinstance(game.origin, Daily) and par
        moves = game.history.total_moves
        result = DailyResult(
            game.origin.day, moves, game.clock.banked, most_stars(game.marks), True
        )
        copy_result(result.share_line(par), self._session.notices)

    def _against(self, best: Route, made: int) -> str:
        return super()._against(best, made) if best.moves == made else par_words(best)

    def _draw_footnote(self, ui: Ui, box: Box) -> None:
        calendar = Action(tr("See your streak"), self._screens.actions()["daily"].run)
        ui.button(box.centred(box.w, 40), calendar, "chosen")


class DailyPanel(Panel):
    win = DailyWin
    shows_solve = False
    shows_goal = True

    @property
    def beside_clock(self) -> str:
        return par_words(par) if (par := self.session.par.route) else ""

    def actions(self) -> Actions:
        actions = super().actions()
        calendar = partial(self.screens.open, "daily")  # the day has a level too
        actions["next"] = replace(actions["next"], label=tr("Level of the day"), run=calendar)
        return actions


class DailyLevelWin(LevelWin):
    title = DailyWin.title


class DailyLevelPanel(LevelPanel):
    win = DailyLevelWin

    def _way_back(self) -> Action:
        return Action(tr("Today"), partial(self.screens.open, "daily"), id="daily")

    def _onward(self) -> Action:
        return Action(tr("See your streak"), partial(self.screens.open, "daily"))
