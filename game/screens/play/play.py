"""The main screen: the board, and beside it either the controls or the result."""

from collections.abc import Collection

from game.background import LatestTask
from game.commands import Actions
from game.events import Began, Moved
from game.rules.game import Ending
from game.screens.album.relaxed import KEYED, RelaxedPanel
from game.screens.boards.tiles import BoardPointer
from game.screens.boards.tray import TrayPointer
from game.screens.journey import scenery
from game.screens.journey.panel import LevelPanel
from game.screens.panel.info_card import is_waiting
from game.screens.panel.panel import Panel
from game.screens.panel.win import Win
from game.screens.parts import guidance, transport
from game.screens.play.pasting import paste
from game.screens.records.focus_view import FocusView
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import TITLE, board_and_panel
from game.ui.confetti import CONFETTI_SECONDS, draw_confetti
from game.ui.theme import Theme
from game.ui.widgets import Ui
from solver.language import tr

_PANELS = {"game": Panel, "level": LevelPanel}  # by the name that a mode gives
_FUSING_SECONDS = 0.9


class PlayScreen(Screen):
    id = "play"
    shows_board = True

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._pointer = BoardPointer(screens)
        self._tray_pointer = TrayPointer(self.session)
        self._focus_view = FocusView(screens)
        self._win: Win | None = None
        self._weighing = LatestTask(self.session.tasks)  # how short the won game could have been
        self._solved_at = 0.0
        self._was_relaxed = False
        self.session.events.listen(Began, self._tray_pointer.forget)
        self.session.events.listen(Began, self._changed)
        self.session.events.listen(Moved, self._changed)
        self._changed(Began(self.session.game, None))

    @property
    def _panel(self) -> Panel:
        if self.session.relaxed:
            return RelaxedPanel(self.screens)
        return _PANELS[self.session.game.mode.panel](self.screens)

    def _changed(self, event: Began | Moved) -> None:
        self._weighing.cancel()
        self._win = self._panel.win(self._weighing) if event.game.locked else None
        self._solved_at = self.session.now()
        self._was_relaxed = self.session.relaxed

    @property
    def bare(self) -> bool:
        """The focus view gives way while the solver or the guide needs the usual panel."""
        session = self.session
        return session.focused and not (session.automatic or session.tutor)

    @property
    def keyed(self) -> Collection[str] | None:
        return KEYED if self.session.relaxed else None

    def tinted(self, theme: Theme) -> Theme:
        level = self.session.game.level
        return scenery.theme_in(level.chapter, theme) if level else theme

    def actions(self) -> Actions:
        playback = self.session.animator.playback
        steps = transport.transport_actions(playback) if playback else {}
        if self.session.tutor and not self.session.game.paused:
            steps = guidance.guidance_actions(self.session)
        focus = self._focus_view.actions() if self.bare else {}
        return self._panel.actions() | self._tray_pointer.actions() | steps | focus

    def glance(self) -> object:
        pulse = self.pulse if is_waiting(self.session) else None
        return pulse, guidance.glance(self.session.tutor)

    def shown(self) -> None:
        self._focus_view.forget()  # Records may have deleted or imported some

    def paste(self, content: str | bytes) -> None:
        paste(self.screens, content)

    def status(self) -> None:
        return None

    def update(self) -> bool:
        if self.bare:
            return self._focus_view.update() or 0 < self._fused() < 1
        celebrating = bool(self._win and self._win.age < CONFETTI_SECONDS)
        return self._tray_pointer.update() or 0 < self._fused() < 1 or celebrating

    def _keep_up_with_the_pace(self) -> None:
        """A result has the buttons of its panel, so it changes when that does."""
        if self._was_relaxed != self.session.relaxed:
            self._changed(Began(self.session.game, None))

    def _fused(self) -> float:
        """How far a solved picture has grown together, or a big piece has slid out."""
        if not self.session.game.outcome:
            return 0
        since = self.session.now() - self._solved_at + 1e-6
        return min(since / _FUSING_SECONDS, 1) if self.session.settings.slide_seconds else 1

    def draw(self, ui: Ui, box: Box) -> None:
        self._keep_up_with_the_pace()
        game = self.session.game
        actions = self._panel.actions()
        room, panel = board_and_panel(ui, box, game.board.width / game.board.height, 372)
        if (tray := self._tray_pointer.tray) and not game.paused:
            view: BoardView = self._tray_pointer.draw(ui, room, tray, self._fused())
        else:
            view = BoardView(ui, room, game.puzzle.goal)
            self._draw_board(ui, view, actions)
        if game.level and game.solved and game.level.whole:
            view.fuse(game.level.whole, game.level.chapter or scenery.FIRST_CHAPTER, self._fused())
        if self.bare:
            self.notice_room = self._focus_view.draw(ui, panel, actions)
            return
        if self._win:
            self._win.draw(ui, panel, actions)
            self.notice_room = view.box.inset(24)
            if self._win.age < CONFETTI_SECONDS and not game.ended(Ending.DNF):
                draw_confetti(ui, view.box, self._win.age)
            return
        self.notice_room = self._panel.draw(ui, panel, actions)

    def _draw_board(self, ui: Ui, view: BoardView, actions: Actions) -> None:
        session = self.session
        if session.game.paused:
            ui.fill(view.box, ui.theme.well, view.radius)
            ui.clickable("Board", view.box, actions["pause"].run, identity="Paused board")
            words, button, _ = view.box.centred(min(view.box.w - 8, 160), 84).rows(32, 44)
            ui.text(tr("Paused"), words, TITLE, align="centre")
            ui.button(button, actions["pause"], "primary")
            return
        ui.add(self._pointer.hotspot(view))
        positions = list(self._pointer.dragged(session.animator.positions()))
        look = Look("plain", blank=True) if session.blanked else self.screens.look
        view.draw(positions, look, self._fused())
        if session.tutor:
            guidance.draw_marks(view, session.tutor, positions, not self.screens.look.picture)
        self._panel.draw_marks(view)
        if (hint := session.coach.hint) is not None:
            cells = [session.game.board.blank, *session.game.cells_to(hint)]
            view.point(hint, toward=cells[-2])
