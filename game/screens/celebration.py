"""The end of a chapter, or of the course."""

from functools import partial

from game.commands import Action, Actions, action, by_id
from game.desktop import sound
from game.rules.game import USUAL_GOAL
from game.rules.journey import Chapter, level_after
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look, by_rows, rounded_picture
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.canvas import Type
from game.ui.confetti import CONFETTI_SECONDS, draw_confetti
from game.ui.widgets import Ui
from solver.language import phrase, tr

_BURSTS = 3


class CelebrationScreen(Screen):
    id = "celebration"

    def __init__(
        self,
        screens: ScreenStack,
        heading: str,
        words: str,
        choices: tuple[Action, Action],
        picture: str = "none",
    ) -> None:
        super().__init__(screens)
        self.title = phrase("Well done")
        self._heading = heading
        self._words = words
        self._choices = choices
        self._picture = picture
        self._began = self.session.now()
        if self.session.settings.sound:
            sound.play_move(won=True)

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
        heading, words, box = box.rows(52, 52)
        ui.text(self._heading, heading, Type(36, True), ui.theme.accent, "centre")
        ui.paragraph(self._words, words, Type(17), align="centre")
        buttons, room = box.cut_bottom(52, 24)
        room = room.centred(*[min(room.w, room.h)] * 2)
        if picture := self.screens.gallery.get(self._picture):
            ui.stamp(rounded_picture(picture, ui.rect(room).size, ui.pixels(18)), room.centre)
        elif self._picture == "none":
            look = Look(by_rows(self.session.settings.colours))
            BoardView(ui, room, USUAL_GOAL).draw(at_rest(USUAL_GOAL), look)
        second, first = buttons.columns(1, 1, gap=12)
        ui.button(second, self._choices[1])
        ui.button(first, self.actions()["go-on"], "primary")
        for burst in range(_BURSTS):
            if 0 <= self._age - burst < CONFETTI_SECONDS:
                side = room._replace(x=room.x + (0, -0.5, 0.5)[burst] * room.w)
                draw_confetti(ui, side, self._age - burst)


def chapter_finished(screens: ScreenStack, chapter: Chapter) -> Screen:
    def play_with_it() -> None:
        screens.session.choose("picture", chapter.picture)
        screens.open("picture")

    heading = tr("Chapter finished!")
    go_on = tr("Next chapter")
    if not level_after(chapter.levels[-1]):
        heading = tr("You have reached the summit!")
        go_on = tr("Map")
    words = tr(
        "You solved every level of “{chapter}”. This picture is yours, under Picture in the menu.",
        chapter=tr(chapter.title),
    )
    onward = Action(go_on, partial(screens.open, "journey"))
    choices = onward, Action(tr("Play with this picture"), play_with_it)
    return CelebrationScreen(screens, heading, words, choices, chapter.picture)


def course_finished(screens: ScreenStack) -> Screen:
    words = tr(
        "You can now solve any sliding puzzle, of any size. "
        "The Journey teaches the shortcuts that earn the third star."
    )
    journey = Action(tr("The Journey"), partial(screens.open, "journey"))
    choices = Action(tr("Play a game"), screens.play_afresh), journey
    return CelebrationScreen(screens, tr("You finished the course!"), words, choices)
