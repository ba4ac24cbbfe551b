"""One method's solution from the race, played on a board of its own."""

from game.animator import Animator
from game.commands import Actions
from game.screens.boards.tiles import sliding
from game.screens.parts import transport
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.widgets import Ui
from solver import wording
from solver.engines import title_of
from solver.language import phrase
from solver.solution import Answer
from solver.tiles.puzzle import TilePuzzle


class ReplayScreen(Screen):
    id = "replay"
    title = phrase("Its solution")

    def __init__(self, screens: ScreenStack, puzzle: TilePuzzle, answer: Answer) -> None:
        super().__init__(screens)
        self._puzzle = puzzle
        self._answer = answer
        self._animator = Animator(puzzle, self.session.now, self.session.settings)
        self._playback = self._animator.play(answer.path)

    def update(self) -> bool:
        return self._animator.update()

    def actions(self) -> Actions:
        return transport.transport_actions(self._playback)

    def status(self) -> str:
        return wording.summary(self._answer, title_of(self._answer.method, self._puzzle))

    def draw(self, ui: Ui, box: Box) -> None:
        bar, room = box.cut_bottom(transport.HEIGHT, 12)
        view = BoardView(ui, room, self._puzzle.goal)
        view.draw(sliding(self._animator), Look(self.session.settings.colours))
        transport.draw_transport(ui, bar, self._playback, with_play=True)
