"""One lesson: a demonstration, then practice boards with less and less help."""

from functools import partial
from random import Random

from game.coaching.course import LESSONS, Lesson
from game.coaching.tutor import Help, Tutor
from game.commands import Action, Actions, action, by_id
from game.events import Moved
from game.rules.game import Game
from game.screens.boards.hand import Hand
from game.screens.boards.tiles import slide_actions, sliding
from game.screens.celebration import CelebrationScreen
from game.screens.parts import guidance
from game.screens.stack import Screen, ScreenStack
from game.session import Session
from game.ui.board.tiles import Look, by_rows
from game.ui.board.view import BoardView
from game.ui.box import Box, Point
from game.ui.canvas import BODY, TITLE, board_and_panel
from game.ui.confetti import CONFETTI_SECONDS, draw_confetti
from game.ui.easing import pop
from game.ui.widgets import Ui
from solver.language import tr

_TIME_TO_READ = 2.0  # seconds before each step of a demonstration


class LessonScreen(Screen):
    id = "lesson"

    def __init__(self, screens: ScreenStack, lesson: Lesson) -> None:
        super().__init__(screens)
        self._random = Random()
        self._course_done = False  # by a lesson that has just been learned
        self._begin(lesson, 0)

    def _begin(self, lesson: Lesson, number: int) -> None:
        """Begin a round of a lesson. Round 0 is the demonstration."""
        session = self.session
        exercise = lesson.deal(self._random)
        self.lesson = lesson
        self.title = lesson.title
        self._round = number
        self.practice = Session(Game(exercise.puzzle), session.settings, session.tasks, session.now)
        self.practice.guide(True, lesson.rounds[number - 1] if number else Help.FULL, exercise.plan)
        self.practice.events.listen(Moved, self._moved)
        self._moved_at = session.now() + _TIME_TO_READ
        self._held = False
        self._hand = Hand(self.practice, partial(self.screens.play_sound, "blocked"))
        self._finished_at: float | None = None  # when the player won its last round

    @property
    def tutor(self) -> Tutor:
        assert self.practice.tutor
        return self.practice.tutor

    @property
    def _done(self) -> bool:
        return self.tutor.step is None

    @property
    def _last_round(self) -> bool:
        return self._round == len(self.lesson.rounds)

    def _moved(self, event: Moved) -> None:
        self._moved_at = self.session.now()
        is_won = self._done and event.by_player
        self.screens.play_sound("win" if is_won else "slide")
        self._finished_at = self._moved_at if is_won and self._last_round else None
        learned = self.session.settings.learned
        if is_won and self._last_round and self.lesson.id not in learned:
            self.session.choose("learned", [*learned, self.lesson.id])
            self._course_done = all(each.id in [*learned, self.lesson.id] for each in LESSONS)

    def _hold(self) -> None:
        self._held = not self._held
        self.practice.stop()

    def update(self) -> bool:
        waiting = not (self._round or self._done or self._held or self.tutor.showing)
        if waiting and self.session.now() - self._moved_at >= _TIME_TO_READ:
            self.practice.show_step()
        return any([self.practice.advance(), self._hand.update(), self._celebrated_for is not None])

    def redraw_key(self) -> object:
        return guidance.redraw_key(self.tutor)

    @property
    def page(self) -> object:
        return self.practice

    def status(self) -> None:
        return None

    def actions(self) -> Actions:
        actions = by_id(action("watch", partial(self._begin, self.lesson, 0)))
        if self._round:
            actions |= guidance.guidance_actions(self.practice)
        elif not self._done:
            actions |= by_id(action("hold", self._hold, label=tr("Carry on") if self._held else ""))
        if self._round and not self._done:
            undo = action("undo", self.practice.undo)
            return actions | slide_actions(self.practice) | by_id(undo)
        return actions | by_id(self._go_on())

    def _go_on(self) -> Action:
        if not self._last_round or self.lesson.id not in self.session.settings.learned:
            label = tr("Next board") if self._round else tr("Try it yourself")
            run = partial(self._begin, self.lesson, self._round + (not self._last_round))
            return action("go-on", run, label=label)
        later = LESSONS[LESSONS.index(self.lesson) + 1 :]
        if later and not self._course_done:
            return action("go-on", partial(self._begin, later[0], 0), label=tr("Next lesson"))
        return action("go-on", self._finish, label=tr("Finish"))

    def _finish(self) -> None:
        self.screens.back()
        if self._course_done:
            self.screens.push(_course_finished(self.screens))

    def _cell(self, view: BoardView, point: Point) -> int | None:
        theirs = self._round and not self._done and view.goal == self.practice.game.tile_puzzle.goal
        return view.cell_at(point) if theirs else None

    @property
    def _celebrated_for(self) -> float | None:
        """The seconds since the lesson was finished, while its confetti flies."""
        if self._finished_at is None or not self.session.settings.slide_seconds:
            return None
        seconds = self.session.now() - self._finished_at
        return seconds if seconds < CONFETTI_SECONDS else None

    def draw(self, ui: Ui, box: Box) -> None:
        room, panel = board_and_panel(ui, box)
        view = BoardView(ui, room, self.practice.game.tile_puzzle.goal)
        positions = self._hand.shifted(sliding(self.practice.animator))
        ui.add(self._hand.hotspot(view, partial(self._cell, view)))
        view.draw(positions, Look(by_rows(self.session.settings.colours)), held=self._hand.held)
        guidance.draw_marks(view, self.tutor, positions, numbered=True)
        if (seconds := self._celebrated_for) is not None:
            draw_confetti(ui, view.box, seconds)
        words, rest = panel.columns(1, 1, gap=12) if ui.tall else panel.cut_top(panel.h * 0.43)
        number = LESSONS.index(self.lesson) + 1
        heading = tr("Lesson {number} of {count}", number=number, count=len(LESSONS))
        ui.paragraph(tr(self.lesson.words), ui.card(words, heading), BODY)
        actions = self.actions()
        watch, rest = rest.cut_bottom(36)
        ui.button(watch, actions["watch"], "quiet")
        if "go-on" in actions:
            button, rest = rest.cut_bottom(52)
            ui.button(button, actions["go-on"], "primary")
        ui.ease("task", rest, self._done)
        self._draw_task(ui, rest)

    def _draw_task(self, ui: Ui, box: Box) -> None:
        rounds = len(self.lesson.rounds)
        step = self.tutor.step
        turn = tr("Your turn: {round} of {rounds}", round=self._round, rounds=rounds)
        inside = ui.card(box, turn if self._round else tr("Watch"))
        if not self._round:
            words = step.sentence() if step else tr("That is all there is to it.")
            button, inside = inside.cut_bottom(40)
            ui.paragraph(words, inside, guidance.SENTENCE, ui.theme.accent)
            if step:
                ui.button(button, self.actions()["hold"])
        elif step is None:
            heading, rest = inside.cut_top(28)
            praise = tr("Lesson learned!") if self._last_round else tr("Well done!")
            was_shown = self.tutor.moves_to_take_back
            ui.text(tr("That is how.") if was_shown else praise, heading, TITLE, ui.theme.good)
            if self._finished_at is not None:
                seconds = self._celebrated_for
                side = min(rest.h - 8, 96) * (
                    1 if seconds is None else round(pop(2.5 * seconds), 1)
                )
                ui.dot(rest.centre, side / 2, ui.theme.good)
                ui.icon("tick", rest, ui.theme.card, 0.55 * side)
            if was_shown:
                button, rest = rest.cut_bottom(40)
                ui.button(button, self.actions()["take-back"])
                if self._last_round:
                    ui.paragraph(tr("Finish a board yourself to earn the tick."), rest, BODY)
        else:
            task, rest = inside.cut_top(ui.height(tr(self.lesson.task), inside.w, BODY))
            ui.paragraph(tr(self.lesson.task), task, BODY)
            guidance.draw_advice(ui, rest, self.practice, numbered=True)


def _course_finished(screens: ScreenStack) -> Screen:
    words = tr(
        "You can now solve any sliding puzzle, of any size. "
        "The Journey teaches the shortcuts that earn the third star."
    )
    journey = Action(tr("The Journey"), partial(screens.open, "journey"))
    choices = Action(tr("Play a game"), screens.play_afresh), journey
    return CelebrationScreen(screens, tr("You finished the course!"), words, choices)
