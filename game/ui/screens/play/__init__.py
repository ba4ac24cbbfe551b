"""The main screen: the board, its controls, and the playback bar."""

from collections.abc import Sequence

from game.ui import confetti, transport
from game.ui.actions import Action
from game.ui.board_view import BoardView
from game.ui.box import Box
from game.ui.canvas import TITLE
from game.ui.desk import Desk, Screen
from game.ui.layout import board_and_panels
from game.ui.screens.play.actions import play_actions
from game.ui.screens.play.aside import draw_aside
from game.ui.screens.play.controls import CONTROLS_HEIGHT, draw_controls
from game.ui.screens.play.hand import Hand
from game.ui.widgets import Ui
from solver import wording


class PlayScreen(Screen):
    shows_board = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._hand = Hand(self.session)

    def actions(self) -> Sequence[Action]:
        playback = self.session.play.auto.playback
        steps = transport.transport_actions(playback, self.session.now) if playback else []
        return [*play_actions(self.desk).values(), *steps]

    def update(self) -> bool:
        return self._celebrating() is not None

    def _celebrating(self) -> float | None:
        """For how long, if it is."""
        won_at = self.session.play.won_at
        if won_at is None or not self.session.settings.slide_seconds:
            return None
        elapsed = self.session.now() - won_at
        return elapsed if elapsed < confetti.SECONDS else None

    def status(self) -> str:
        auto, game = self.session.play.auto, self.session.game
        if auto.playback:
            return auto.caption
        if auto.job:
            progress = auto.job.monitor.progress()
            line = f"Searching · {auto.job.method.name} has examined "
            line += wording.count(progress.expanded, "board")
            line = progress.waiting.label if progress.waiting else line
            if offer := auto.offer:
                line += f" · {wording.best_so_far(offer.moves, offer.lower_bound)}, not proved"
            return line
        if not game.slide_count:
            return (
                "Click a tile in the blank's row or column, or use the arrow keys. Space solves it."
            )
        return ""

    def draw(self, ui: Ui, box: Box) -> None:
        play, actions = self.session.play, play_actions(self.desk)
        bar, box = box.cut_bottom(transport.HEIGHT, 12)
        room, controls, aside = board_and_panels(ui, box, CONTROLS_HEIGHT)
        view = BoardView(ui, room, play.game.puzzle.goal)
        if play.game.paused:
            ui.fill(view.box, ui.theme.well, view.radius)
            ui.clickable("Board", view.box, actions["pause"].run)
            words, button, _ = view.box.centred(min(view.box.w - 8, 160), 84).rows(32, 44)
            ui.text("Paused", words, TITLE, align="centre")
            ui.button(button, actions["pause"], "primary")
        else:
            ui.hotspots.append(self._hand.hotspot(view))
            view.draw(
                self._hand.dragged(play.animator.positions(self.session.now())), self.desk.look
            )
            if (hint := play.coach.hint) is not None:
                view.point(hint, play.game.board.blank)
        draw_controls(ui, controls, self.desk, actions)
        draw_aside(ui, aside, self.desk, actions)
        if play.auto.playback:
            bar = bar._replace(x=room.x, w=aside.right - room.x)
            transport.draw_transport(ui, bar, play.auto.playback, self.session.now)
        if (elapsed := self._celebrating()) is not None:
            confetti.draw_confetti(ui, view.box, elapsed)
