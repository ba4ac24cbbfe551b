"""One of the player's own trays on the main screen."""

from functools import partial

from game.commands import Action, Actions
from game.desktop.clipboard import copy_puzzle
from game.my_puzzles import title_of, tray_in
from game.rules.journey import own_level
from game.rules.levels import level_game
from game.screens.journey.panel import LevelPanel
from game.screens.journey.win import LevelWin
from game.screens.stack import ScreenStack
from game.storage.own_puzzles import Entry
from solver.language import tr


def play_own(screens: ScreenStack, entry: Entry, index: int) -> None:
    """Play one tray of an entry. An attempt that was left goes on."""
    if not (tray := tray_in(entry.lines[index])):
        screens.session.notices.post(tr("This puzzle is damaged, and cannot be played."))
        return
    screens.to_game()
    screens.session.my_puzzles.open(entry)
    screens.session.dealer.play(level_game(own_level(tray)))


class OwnWin(LevelWin):
    def _others(self, actions: Actions) -> list[Action]:
        return [actions["restart"], actions["copy-start"]]


class OwnPanel(LevelPanel):
    win = OwnWin

    @property
    def _place(self) -> tuple[Entry, int] | None:
        return self.session.my_puzzles.place_of(self.session.game)

    @property
    def _titles(self) -> tuple[str, str]:
        if not self._place:
            return "", self._origin.name
        entry, index = self._place
        if entry.is_pack:
            return title_of(entry), f"{index + 1:,} / {len(entry.lines):,}"
        return tr("My puzzles"), title_of(entry)

    def actions(self) -> Actions:
        line = self.session.game.puzzle.written()
        copy = Action(tr("Copy"), partial(copy_puzzle, line, self.session.notices))
        return super().actions() | {"copy-start": copy}

    def _onward(self) -> Action:
        if self._place and (following := self._place[1] + 1) < len(self._place[0].lines):
            play = partial(play_own, self.screens, self._place[0], following)
            return Action(tr("Next puzzle"), play)
        return Action(tr("My puzzles"), self._show_all)

    def _way_back(self) -> Action:
        if self._place and self._place[0].is_pack:
            return Action(tr("Pack"), self._show_all)
        return Action(tr("Edit"), partial(self.screens.open, "tray-editor"), id="editor")

    def _show_all(self) -> None:
        self.screens.open("my-puzzles", at=self._place)
