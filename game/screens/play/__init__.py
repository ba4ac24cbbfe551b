"""The main screen: the board, its controls, and the playback bar."""

from game.commands import Actions, key_for
from game.rules.events import Began, Moved
from game.screens.play.actions import play_actions
from game.screens.play.controls import CONTROLS_HEIGHT, draw_controls
from game.screens.play.info_card import draw_info_card
from game.screens.play.pasting import paste
from game.screens.play.pointer import BoardPointer
from game.screens.stack import Screen, ScreenStack
from game.ui import transport
from game.ui.board import confetti
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import TITLE
from game.ui.layout import board_and_panels
from game.ui.widgets import Ui
from solver import wording


class PlayScreen(Screen):
    id = "play"
    shows_board = True

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._pointer = BoardPointer(self.session)
        self._won_at: float | None = None  # by the player's own slide
        self.session.events.listen(Began, lambda _: setattr(self, "_won_at", None))
        self.session.events.listen(Moved, self._moved)

    def _moved(self, event: Moved) -> None:
        self._won_at = self.session.now() if event.by_player and event.game.finished else None

    def actions(self) -> Actions:
        playback = self.session.animator.playback
        return play_actions(self.screens) | (
            transport.transport_actions(playback) if playback else {}
        )

    def paste(self, content: str | bytes) -> None:
        paste(self.session, content)

    def update(self) -> bool:
        return self._celebrating() is not None

    def _celebrating(self) -> float | None:
        """For how long, if it is."""
        won_at = self._won_at
        if won_at is None or not self.session.settings.slide_seconds:
            return None
        elapsed = self.session.now() - won_at
        return elapsed if elapsed < confetti.SECONDS else None

    def status(self) -> str:
        auto, game = self.session.autosolve, self.session.game
        if self.session.animator.playback:
            return auto.caption
        if auto.job:
            line = f"Searching · {auto.job.method} has examined "
            line += wording.count(auto.job.progress.expanded, "board")
            line = stage.label if (stage := auto.job.stage) else line
            if offer := auto.offer:
                line += f" · {wording.best_so_far(offer.moves, offer.lower_bound)}, not proved"
            return line
        if not game.slide_count:
            return (
                "Click a tile in the blank's row or column, or use the arrow keys. "
                f"{key_for('solve')} solves it."
            )
        return ""

    def draw(self, ui: Ui, box: Box) -> None:
        session, actions = self.session, play_actions(self.screens)
        bar, box = box.cut_bottom(transport.HEIGHT, 12)
        room, controls, card = board_and_panels(ui, box, CONTROLS_HEIGHT)
        view = BoardView(ui, room, session.game.puzzle.goal)
        if session.game.paused:
            ui.fill(view.box, ui.theme.well, view.radius)
            ui.clickable("Board", view.box, actions["pause"].run)
            words, button, _ = view.box.centred(min(view.box.w - 8, 160), 84).rows(32, 44)
            ui.text("Paused", words, TITLE, align="centre")
            ui.button(button, actions["pause"], "primary")
        else:
            ui.hotspots.append(self._pointer.hotspot(view))
            view.draw(self._pointer.dragged(session.animator.positions()), self.screens.look)
            if (hint := session.coach.hint) is not None:
                view.point(hint, session.game.board.blank)
        draw_controls(ui, controls, self.screens, actions)
        draw_info_card(ui, card, self.screens, actions, won=self._won_at is not None)
        if playback := session.animator.playback:
            bar = bar._replace(x=room.x, w=card.right - room.x)
            transport.draw_transport(ui, bar, playback)
        if (elapsed := self._celebrating()) is not None:
            confetti.draw_confetti(ui, view.box, elapsed)
