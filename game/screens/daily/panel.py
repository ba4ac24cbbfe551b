"""The two daily puzzles on the main screen, and their results."""

from dataclasses import replace
from functools import partial

from game.commands import Action, Actions
from game.desktop.clipboard import copy_result
from game.rules.daily import Daily, DailyResult
from game.rules.game import most_stars
from game.rules.levels import LevelOfTheDay
from game.screens.journey.panel import LevelPanel
from game.screens.journey.win import LevelWin
from game.screens.panel.panel import Panel
from game.screens.panel.win import Win
from solver import wording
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
        copy_result(DailyResult.of(game, game.origin.day).share_line(par), self._session.notices)

    def _against(self, best: Route, made: int) -> str:
        if best.moves == made:
            return super()._against(best, made)
        return wording.par(best.moves, best.shortest)


class DailyPanel(Panel):
    win = DailyWin
    shows_solve = False
    shows_goal = True

    @property
    def beside_clock(self) -> str:
        par = self.session.par.route
        return wording.par(par.moves, par.shortest) if par else ""

    def actions(self) -> Actions:
        actions = super().actions()
        today = partial(self.screens.open, "daily")  # the day has a level too
        actions["next"] = replace(actions["next"], label=tr("Today's puzzles"), run=today)
        return actions


class DailyLevelWin(LevelWin):
    title = DailyWin.title

    def _others(self, actions: Actions) -> list[Action]:
        is_own_work = most_stars(self._game.marks) > 0
        return [actions["restart"], Action(tr("Copy result"), self._share, is_own_work)]

    def _share(self) -> None:
        origin = self._game.origin
        assert isinstance(origin, LevelOfTheDay)
        line = DailyResult.of(self._game, origin.day).level_share_line(origin.level)
        copy_result(line, self._session.notices)


class DailyLevelPanel(LevelPanel):
    win = DailyLevelWin

    def _way_back(self) -> Action:
        return Action(tr("Today"), partial(self.screens.open, "daily"), id="daily")

    def _onward(self) -> Action:
        return Action(tr("Today's puzzles"), partial(self.screens.open, "daily"))
