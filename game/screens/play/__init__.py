"""The main screen: the board, its controls, and the playback bar."""

from collections.abc import Sequence

from game.commands import Action
from game.screens.play.actions import play_actions
from game.screens.play.controls import CONTROLS_HEIGHT, draw_controls
from game.screens.play.info_card import draw_info_card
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
    shows_board = True

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self._pointer = BoardPointer(self.session)

    def actions(self) -> Sequence[Action]:
        playback = self.session.play.auto.playback
        steps = transport.transport_actions(playback, self.session.now) if playback else []
        return [*play_actions(self.screens).values(), *steps]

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
        play, actions = self.session.play, play_actions(self.screens)
        bar, box = box.cut_bottom(transport.HEIGHT, 12)
        room, controls, card = board_and_panels(ui, box, CONTROLS_HEIGHT)
        view = BoardView(ui, room, play.game.puzzle.goal)
        if play.game.paused:
            ui.fill(view.box, ui.theme.well, view.radius)
            ui.clickable("Board", view.box, actions["pause"].run)
            words, button, _ = view.box.centred(min(view.box.w - 8, 160), 84).rows(32, 44)
            ui.text("Paused", words, TITLE, align="centre")
            ui.button(button, actions["pause"], "primary")
        else:
            ui.hotspots.append(self._pointer.hotspot(view))
            view.draw(
                self._pointer.dragged(play.animator.positions(self.session.now())),
                self.screens.look,
            )
            if (hint := play.coach.hint) is not None:
                view.point(hint, play.game.board.blank)
        draw_controls(ui, controls, self.screens, actions)
        draw_info_card(ui, card, self.screens, actions)
        if play.auto.playback:
            bar = bar._replace(x=room.x, w=card.right - room.x)
            transport.draw_transport(ui, bar, play.auto.playback, self.session.now)
        if (elapsed := self._celebrating()) is not None:
            confetti.draw_confetti(ui, view.box, elapsed)
