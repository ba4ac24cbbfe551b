"""A picture has been pasted or dropped: is it a puzzle to solve, or a picture to play with?"""

from functools import partial

from game.background import in_turn
from game.commands import Action, Actions, action, by_id
from game.screens.assistant.elsewhere import ElsewhereScreen, read_afresh
from game.screens.maker.tracing import trace_action
from game.screens.maker.tray_editor import trace
from game.screens.parts.gallery import surface_of
from game.screens.parts.photo import Photo
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import cropped
from game.ui.box import Box
from game.ui.canvas import TITLE
from game.ui.widgets import Ui
from solver.language import phrase, tr
from solver.pictures.files import Picture
from solver.pictures.reading import Reading, is_convincing


class PastedScreen(Screen):
    id = "pasted"
    title = phrase("Your picture")
    wants_picture = True

    def __init__(self, screens: ScreenStack, picture: Picture) -> None:
        super().__init__(screens)
        self._looking = self.new_task()
        self.take_picture(picture)

    def take_picture(self, picture: Picture) -> None:
        self._picture = picture
        self._surface = surface_of(picture)
        self._readings: list[Reading] = []
        self._confirmed_early = False  # Enter was pressed before the likelier answer was known
        kept = self.session.storage.finished.all
        self._looking.start(
            partial(in_turn, lambda: read_afresh(picture.as_image(), kept)), self._looked
        )

    def _looked(self, readings: list[Reading]) -> None:
        self._readings = readings
        if self._confirmed_early or any(map(is_convincing, readings)):
            self._answers()[0].run()

    def _solve(self) -> None:
        self.screens.open("elsewhere")
        if isinstance(screen := self.screens.screen, ElsewhereScreen):
            screen.take_readings(self._picture, self._readings)

    def _play(self) -> None:
        self.screens.gallery.take(self._picture)
        self.screens.open("picture")

    def _answers(self) -> list[Action]:
        """The likelier first."""
        answers = [
            Action(tr("Solve the puzzle in it"), self._solve),
            Action(tr("Play with it"), self._play),
        ]
        return answers if self._readings else answers[::-1]

    def _confirm_early(self) -> None:
        self._confirmed_early = True

    def actions(self) -> Actions:
        if self._looking.busy:
            return by_id(action("confirm", self._confirm_early))
        first = self._answers()[0]
        return by_id(action("confirm", first.run, label=first.label))

    def draw(self, ui: Ui, box: Box) -> None:
        offer, box = box.cut_bottom(40)
        buttons, box = box.cut_bottom(56, 16)
        question, box = box.cut_bottom(32, 16)
        fitted = self._surface.get_rect().fit(ui.rect(ui.card(box)))
        ui.stamp(cropped(self._surface, (max(fitted.w, 1), max(fitted.h, 1))), box.centre)
        first, second = buttons.centred(min(buttons.w, 600), 56).columns(1, 1, gap=12)
        if self._looking.busy:
            ui.text(tr("Looking for a puzzle…"), question, TITLE, align="centre")
            ui.pulse(buttons.centred(240, 8), self.pulse)
            return
        ui.text(tr("What would you like to do with it?"), question, TITLE, align="centre")
        ui.button(first, self.actions()["confirm"], "primary", key=True)
        ui.button(second, self._answers()[1])
        tracing = trace_action(lambda: trace(self.screens, Photo(self._picture.as_image())))
        ui.button(offer.centred(min(offer.w, 600), 40), tracing)
