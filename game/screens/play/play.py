"""The main screen: the board, and beside it either the controls or the result."""

from collections.abc import Collection, Sequence

from game.commands import Actions
from game.events import Began, Moved
from game.rules.game import Ending
from game.screens.album.relaxed import RelaxedPanel
from game.screens.boards import WIDGETS, widget_for
from game.screens.boards.widget import BoardWidget
from game.screens.daily.panel import DailyLevelPanel, DailyPanel
from game.screens.endless.panel import FreshPanel
from game.screens.journey.invitation import InvitationPanel
from game.screens.journey.panel import LevelPanel
from game.screens.own.panel import OwnPanel
from game.screens.panel.info_card import is_waiting
from game.screens.panel.panel import Panel
from game.screens.panel.win import Win
from game.screens.parts import guidance, transport
from game.screens.play.pasting import paste
from game.screens.records.focus_view import FocusView
from game.screens.stack import Screen, ScreenStack
from game.ui.board.grid import GridView
from game.ui.board.tiles import Look
from game.ui.box import Box
from game.ui.canvas import TITLE, board_and_panel
from game.ui.confetti import CONFETTI_SECONDS, draw_confetti
from game.ui.theme import Theme
from game.ui.widgets import Ui
from solver.language import tr

# By the name that a game's origin gives.
_PANELS = {
    "game": Panel,
    "daily": DailyPanel,
    "level": LevelPanel,
    "daily level": DailyLevelPanel,
    "fresh tray": FreshPanel,
    "own tray": OwnPanel,
}
_WINNING_SECONDS = 0.9


class PlayScreen(Screen):
    id = "play"
    shows_board = True

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._boards = {widget: widget(screens) for widget in WIDGETS}
        self._panels: dict[type[Panel], Panel] = {}
        self._focus_view = FocusView(screens)
        self._win: Win | None = None
        self._solved_at = 0.0
        self.session.events.listen(Began, self._let_go)
        self.session.events.listen(Began, self._changed)
        self.session.events.listen(Moved, self._changed)
        self._changed(Began(self.session.game, None))

    @property
    def _board(self) -> BoardWidget:
        return self._boards[widget_for(self.session.game.puzzle)]

    @property
    def _origins_panel(self) -> Panel:
        return self._panel_of(_PANELS[self.session.game.origin.panel])

    @property
    def _panel(self) -> Panel:
        if self.session.relaxed:
            return self._panel_of(RelaxedPanel)
        is_invited = self.session.is_new and self.session.game.origin.panel == "game"
        return self._panel_of(InvitationPanel) if is_invited else self._origins_panel

    def _panel_of(self, kind: type[Panel]) -> Panel:
        if kind not in self._panels:
            self._panels[kind] = kind(self.screens)
        return self._panels[kind]

    def _let_go(self, _: Began) -> None:
        for board in self._boards.values():
            board.let_go()

    def _changed(self, event: Began | Moved) -> None:
        self._win = self._panel.win(self.screens) if event.game.locked else None
        self._solved_at = self.session.now()

    @property
    def bare(self) -> bool:
        """The focus view gives way while the solver or the guide needs the usual panel."""
        session = self.session
        return session.focused and not (session.automatic or session.tutor)

    @property
    def allowed_commands(self) -> Collection[str] | None:
        return self._panel.allowed_commands

    @property
    def menu(self) -> Sequence[str]:
        return ("ladder", *self._panel.menu) if self.bare else self._panel.menu

    @property
    def page(self) -> object:
        """A shuffle slides into place by itself, and a speed-solver's must come at once."""
        game = self.session.game
        if self.bare:
            return game.paused
        return game.paused, game.puzzle.size if game.mode.is_dealt else game.id

    @property
    def _panels_content(self) -> object:
        session = self.session
        activity = (
            is_waiting(session),
            session.animator.playback,
            session.tutor,
            session.game.outcome,
        )
        return self._panel, [*map(bool, activity)]

    def tinted(self, theme: Theme) -> Theme:
        return self._origins_panel.tinted(theme)

    def actions(self) -> Actions:
        playback = self.session.animator.playback
        steps = transport.transport_actions(playback) if playback else {}
        if self.session.tutor and not self.session.game.paused:
            steps = guidance.guidance_actions(self.session)
        focus = self._focus_view.actions() if self.bare else {}
        return self._panel.actions() | self._board.actions() | steps | focus

    def redraw_key(self) -> object:
        return is_waiting(self.session) and self.pulse, guidance.redraw_key(self.session.tutor)

    def shown(self) -> None:
        self._focus_view.forget()  # Records may have deleted or imported some

    def paste(self, content: str | bytes) -> None:
        paste(self.screens, content)

    def status(self) -> None:
        return None

    def update(self) -> bool:
        if self.bare:
            return self._focus_view.update() or self._is_winning
        return any([self._board.update(), self._win and self._win.update(), self._is_winning])

    @property
    def _is_winning(self) -> bool:
        return bool(self.session.game.outcome) and self._won() < 1

    def _won(self) -> float:
        """How far a solved picture has grown together, or a big piece has slid out, from 0 to 1."""
        if not self.session.game.outcome:
            return 0
        if not (sliding := self.session.settings.slide_seconds):
            return 1
        since = self.session.now() - self._solved_at - sliding
        return min(max(since / _WINNING_SECONDS, 0), 1)

    def draw(self, ui: Ui, box: Box) -> None:
        game = self.session.game
        if self._win and type(self._win) is not self._panel.win:  # a setting has changed it
            self._changed(Began(game, None))
        actions = self._panel.actions()
        width, height = game.puzzle.size
        room, panel = board_and_panel(ui, box, width / height, 372)
        view = self._draw_paused(ui, room, actions) if game.paused else self._draw_board(ui, room)
        if not self.bare:
            wait = max(-self._win.age, 0) if self._win else 0
            ui.ease("panel", panel.inset(-4), self._panels_content, wait)
        if self.bare:
            self.notice_room = self._focus_view.draw(ui, panel, actions)
        elif self._win:
            self._win.draw(ui, panel, actions)
            if 0 <= self._win.age < CONFETTI_SECONDS and not game.ended(Ending.DNF):
                draw_confetti(ui, view.box, self._win.age)
        else:
            self._panel.draw(ui, panel, actions)

    def _draw_board(self, ui: Ui, room: Box) -> GridView:
        look = Look("plain", blank=True) if self.session.blanked else self.screens.look
        view = self._board.draw(ui, room, look, self._won())
        self._origins_panel.draw_on_board(ui, view, self._won())
        return view

    def _draw_paused(self, ui: Ui, room: Box, actions: Actions) -> GridView:
        view = GridView(ui, room, self.session.game.puzzle.size)
        ui.fill(view.box, ui.theme.well, view.radius)
        ui.clickable("Board", view.box, actions["pause"].run, identity="Paused board")
        words, button, _ = view.box.centred(min(view.box.w - 8, 160), 84).rows(32, 44)
        ui.text(tr("Paused"), words, TITLE, align="centre")
        ui.button(button, actions["pause"], "primary")
        return view
