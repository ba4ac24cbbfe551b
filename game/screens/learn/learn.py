"""The course: its lessons, and how far the player has got."""

import math
from functools import cache, partial

from game.coaching.course import LESSONS, Lesson
from game.commands import Action, Actions, action, by_id
from game.rules.journey import GAP_SIGN, PLAIN_SIGN, numbered
from game.screens.learn.lesson import LessonScreen
from game.screens.stack import Screen
from game.ui.board.tiles import Look, by_rows
from game.ui.board.view import BoardView, at_rest
from game.ui.box import Box
from game.ui.canvas import BODY, LABEL, SMALL
from game.ui.widgets import Ui
from solver.board import Board
from solver.language import tr
from solver.tiles.goals import preset


class LearnScreen(Screen):
    id = "learn"

    def status(self) -> str:
        return tr("Take the lessons in any order. Your game waits for you.")

    def _next(self) -> Lesson | None:
        return next(
            (each for each in LESSONS if each.id not in self.session.settings.learned), None
        )

    def _open(self, lesson: Lesson) -> None:
        self.screens.push(LessonScreen(self.screens, lesson))

    def actions(self) -> Actions:
        if lesson := self._next():
            word = tr("Start") if lesson is LESSONS[0] else tr("Go on")
            return by_id(action("go-on", partial(self._open, lesson), label=word))
        return by_id(action("go-on", self.screens.play_afresh, label=tr("Play a game")))

    def draw(self, ui: Ui, box: Box) -> None:
        about = tr(
            "One method solves every sliding puzzle. Watch each trick, then try it yourself."
        )
        words, box = box.cut_top(44)
        ui.paragraph(about, words.inset(4, 0), BODY, middle=True, align="centre")
        buttons, box = box.cut_bottom(52, 16)
        journey, go_on = buttons.centred(min(box.w, 560), 52).columns(1, 1.5)
        across = 3 if ui.tall else 5
        down = math.ceil(len(LESSONS) / across)
        for lesson, place in zip(LESSONS, box.cells(across, down, gap=12), strict=False):
            self._draw_lesson(ui, place, lesson)
        ui.button(journey, Action(tr("The Journey"), partial(self.screens.open, "journey")))
        ui.button(go_on, self.actions()["go-on"], "primary")

    def _draw_lesson(self, ui: Ui, box: Box, lesson: Lesson) -> None:
        theme = ui.theme
        is_next = lesson is self._next()
        ui.clickable_card(lesson.title, box, partial(self._open, lesson), ringed=is_next)
        name, picture = box.inset(10).cut_bottom(40, 4)
        draw_lesson_board(ui, picture, lesson.picture, self.session.settings.colours)
        badge, title = name.cut_left(24, 6)
        learned = lesson.id in self.session.settings.learned
        ui.dot(badge.centre, 12, theme.good if learned else theme.well)
        if learned:
            ui.icon("tick", badge, theme.card, 14)
        else:
            ui.text(
                str(LESSONS.index(lesson) + 1), badge, SMALL._replace(bold=True), align="centre"
            )
        ui.paragraph(tr(lesson.title), title, LABEL, middle=True)


def draw_lesson_board(ui: Ui, room: Box, picture: str, colours: str) -> None:
    """Draw a board that is written with only the tiles that matter."""
    board, signs = _pictured(picture)
    look = Look(by_rows(colours), signs=signs)
    BoardView(ui, room, preset(board.size)).draw(at_rest(board), look, ticks=False)


@cache
def _pictured(picture: str) -> tuple[Board, tuple[str, ...]]:
    """The board, and by tile what it shows. The plain ones take the numbers that are left."""
    shown = picture.replace("/", " ").split()
    signs = GAP_SIGN, *(str(n) if str(n) in shown else PLAIN_SIGN for n in range(1, len(shown)))
    return numbered(picture, signs), signs
