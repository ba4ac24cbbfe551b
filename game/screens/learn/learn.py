"""The course: its lessons, and how far the player has got."""

from functools import partial

from game.coaching.course import LESSONS, Lesson
from game.commands import Action, Actions, action, by_id
from game.screens.learn.lesson import LessonScreen
from game.screens.stack import Screen
from game.ui.box import Box
from game.ui.canvas import BODY, LABEL, STRONG
from game.ui.widgets import RADIUS, Ui
from solver.language import tr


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
        theme = ui.theme
        box = box.centred(min(box.w, 560), min(box.h, 680))
        about = tr(
            "One method solves every sliding puzzle. Watch each trick, then try it yourself."
        )
        words, box = box.cut_top(max(ui.height(about, box.w - 8, BODY), 44))
        ui.paragraph(about, words.inset(4, 0), BODY, middle=True)
        button, box = box.cut_bottom(52)
        journey, go_on = button.columns(1, 1.5)
        ui.button(journey, Action(tr("The Journey"), partial(self.screens.open, "journey")))
        ui.button(go_on, self.actions()["go-on"], "primary")
        inside = ui.card(box).inset(-8, -4)
        rows = inside.grid(1, len(LESSONS))
        for number, (lesson, row) in enumerate(zip(LESSONS, rows, strict=False), 1):
            if (
                ui.clickable(lesson.title, row, partial(self._open, lesson))
                or lesson is self._next()
            ):
                ui.fill(row, theme.tint if lesson is self._next() else theme.ground, RADIUS)
            badge, title = row.inset(12, 0).cut_left(28, 14)
            learned = lesson.id in self.session.settings.learned
            ui.dot(badge.centre, 14, theme.good if learned else theme.well)
            if learned:
                ui.icon("tick", badge, theme.card, 16)
            else:
                ui.text(str(number), badge, LABEL, align="centre")
            ui.text(tr(lesson.title), title, STRONG)
