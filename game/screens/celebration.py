"""The end of a chapter, of the Journey, or of the course."""

from collections.abc import Sequence
from functools import partial

from game.commands import Action, Actions, action, by_id
from game.desktop import sound
from game.rules.game import USUAL_GOAL
from game.rules.journey import Chapter, Milestone, chapters, levels, stars_in
from game.screens.stack import Screen, ScreenStack
from game.ui.board.tiles import Look, by_rows, large_rounded_picture, rounded_picture
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.canvas import Type
from game.ui.confetti import CONFETTI_SECONDS, draw_confetti
from game.ui.widgets import Ui
from solver.language import phrase, tr

MILESTONE_NAMES = {
    Milestone.CHAPTER: phrase("Chapter finished!"),
    Milestone.CHAPTERS_STARS: phrase("A perfect chapter!"),
    Milestone.JOURNEY: phrase("Journey finished!"),
    Milestone.ALL_STARS: phrase("Every star!"),
}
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
        heading, stars, words, box = box.rows(48, 28 if self._stars else 0, 52, gap=4)
        ui.text(self._heading, heading, Type(36, True), ui.theme.accent, "centre")
        ui.text(self._stars, stars, Type(22, True), ui.theme.accent, "centre")
        ui.paragraph(self._words, words, Type(17), align="centre")
        buttons, room = box.cut_bottom(52, 24)
        self._draw_pictures(ui, room)
        second, first = buttons.columns(1, 1, gap=12)
        ui.button(second, self._choices[1])
        ui.button(first, self.actions()["go-on"], "primary")
        room = room.centred(*[min(room.w, room.h)] * 2)
        for burst in range(_BURSTS):
            if 0 <= self._age - burst < CONFETTI_SECONDS:
                side = room._replace(x=room.x + (0, -0.5, 0.5)[burst] * room.w)
                draw_confetti(ui, side, self._age - burst)

    def _draw_pictures(self, ui: Ui, room: Box) -> None:
        """One, or all of them one after another. With none, a solved board."""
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


def milestone_screen(screens: ScreenStack, milestone: Milestone, chapter: Chapter) -> Screen:
    def play_with_it() -> None:
        screens.session.choose("picture", chapter.picture)
        screens.open("picture")

    title = tr(chapter.title)
    is_whole = milestone in (Milestone.JOURNEY, Milestone.ALL_STARS)
    words = {
        Milestone.CHAPTER: tr(
            "You solved every level of “{chapter}”. This picture is yours, under Picture in the "
            "menu.",
            chapter=title,
        ),
        Milestone.CHAPTERS_STARS: tr(
            "You found the shortest way through every level of “{chapter}”.", chapter=title
        ),
        Milestone.JOURNEY: tr(
            "You solved every level, and all these pictures are yours. A new level comes each day."
        ),
        Milestone.ALL_STARS: tr(
            "You found the shortest way through every level. Nobody can do it in fewer moves."
        ),
    }[milestone]
    counted = list(levels().values() if is_whole else chapter.levels)
    stars = f"★ {stars_in(counted, screens.session.keeper.progress)} / {3 * len(counted)}"
    onward = Action(tr("Next chapter"), partial(screens.open, "journey"))
    choices = onward, Action(tr("Play with this picture"), play_with_it)
    if is_whole:
        daily = Action(tr("Level of the day"), partial(screens.open, "daily"))
        choices = daily, Action(tr("Map"), onward.run)
    pictures = [each.picture for each in (chapters() if is_whole else [chapter])]
    return CelebrationScreen(
        screens, tr(MILESTONE_NAMES[milestone]), words, choices, pictures, stars
    )


def course_finished(screens: ScreenStack) -> Screen:
    words = tr(
        "You can now solve any sliding puzzle, of any size. "
        "The Journey teaches the shortcuts that earn the third star."
    )
    journey = Action(tr("The Journey"), partial(screens.open, "journey"))
    choices = Action(tr("Play a game"), screens.play_afresh), journey
    return CelebrationScreen(screens, tr("You finished the course!"), words, choices)
