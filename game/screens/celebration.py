"""The end of a chapter, of the Journey, or of the course."""

from collections.abc import Sequence

from game.commands import Action, Actions, action, by_id
from game.rules.game import USUAL_GOAL
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look, by_rows, large_rounded_picture, rounded_picture
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.canvas import Type
from game.ui.confetti import CONFETTI_SECONDS, draw_confetti
from game.ui.widgets import Ui
from solver.language import phrase

_BURSTS = 3
_PICTURE_EVERY = 0.2  # seconds


class CelebrationScreen(Screen):
    id = "celebration"

    def __init__(
        self,
        screens: ScreenStack,
        heading: str,
        words: str,
        choices: tuple[Action, Action],
        pictures: Sequence[str] = (),
        stars: str = "",
    ) -> None:
        super().__init__(screens)
        self.title = phrase("Well done")
        self._heading = heading
        self._words = words
        self._choices = choices
        self._pictures = pictures
        self._stars = stars
        self._began = self.session.now()
        screens.play_sound("win")

    @property
    def _age(self) -> float:
        return self.session.now() - self._began if self.session.settings.slide_seconds else 60

    def update(self) -> bool:
        return self._age < _BURSTS + CONFETTI_SECONDS

    def actions(self) -> Actions:
        first = self._choices[0]
        return by_id(action("go-on", first.run, label=first.label))

    def draw(self, ui: Ui, box: Box) -> None:
        box = box.centred(min(box.w, 600), box.h)
        heading, stars, words, box = box.rows(48, 28 if self._stars else 0, 52, gap=4)
        ui.text(self._heading, heading, Type(36, True), ui.theme.accent, "centre")
        ui.text(self._stars, stars, Type(22, True), ui.theme.accent, "centre")
        ui.paragraph(self._words, words, Type(17), align="centre")
        buttons, room = box.cut_bottom(52, 24)
        self._draw_pictures(ui, room)
        second, first = buttons.columns(1, 1, gap=12)
        ui.button(second, self._choices[1])
        ui.button(first, self.actions()["go-on"], "primary")
        for burst in range(_BURSTS):
            if 0 <= self._age - burst < CONFETTI_SECONDS:
                draw_confetti(ui, room, self._age - burst, across=(0.5, 0.25, 0.75)[burst])

    def _draw_pictures(self, ui: Ui, room: Box) -> None:
        """Draw the pictures, which appear one after another. With none, draw a solved board."""
        gallery = self.screens.gallery
        if not self._pictures:
            look = Look(by_rows(self.session.settings.colours))
            BoardView(ui, room, USUAL_GOAL).draw(at_rest(USUAL_GOAL), look)
            return
        across, down = (1, 1) if len(self._pictures) == 1 else (4, 3)
        rounded = large_rounded_picture if across == 1 else rounded_picture
        side = min(room.w / across, room.h / down)
        wall = room.centred(side * across, side * down)
        for number, name in enumerate(self._pictures):
            row, column = divmod(number, across)
            place = Box(wall.x + column * side, wall.y + row * side, side, side).inset(3)
            picture = gallery.get(name) if across == 1 else gallery.thumbnail(name)
            if picture and self._age >= number * _PICTURE_EVERY:
                ui.stamp(rounded(picture, ui.rect(place).size, ui.pixels(14)), place.centre)
