"""A finished game, replayed beside a chart of its distance from the goal."""

from collections.abc import Sequence
from functools import partial

from game.animator import Animator
from game.coaching.course import BY_ID
from game.coaching.review import Review, Stage, Stretch, stages_of, weakest
from game.commands import Action, Actions, action, by_id
from game.rules.clock import clock_face
from game.rules.game import Game, Mark
from game.screens.learn.lesson import LessonScreen
from game.screens.parts import transport
from game.screens.parts.splits import Splits
from game.screens.stack import Screen, ScreenStack
from game.ui.board.view import BoardView
from game.ui.box import Box
from game.ui.canvas import BODY, CAPTION, LABEL, SMALL, TITLE
from game.ui.chart import Chart
from game.ui.widgets import Ui
from solver.engines import DEFAULT_METHOD, stage_of
from solver.puzzle.puzzle import Puzzle
from solver.wording import count

_DETOURS = 3
_STAGE_COLUMNS = {"Stage": 2.4, "Time": 1, "Moves": 1, "Method": 1.1}


class ReviewScreen(Screen):
    id = "review"

    def __init__(self, screens: ScreenStack, game: Game) -> None:
        super().__init__(screens)
        puzzle, slides = game.puzzle, tuple(game.history.slides)
        self._review, self._seconds = Review(puzzle, slides), game.clock.banked
        self._stages: list[Stage] = []
        self._tab, self._splits = "Detours", Splits(self.session, game)
        self.session.tasks.start(partial(stages_of, game), partial(setattr, self, "_stages"))
        self._animator = Animator(puzzle.start, self.session.now, self.session.settings)
        self._playback = self._animator.play(slides)
        self._playback.seek(0)
        self.session.tasks.start(self._review.run)

    def close(self) -> None:
        self._review.stop.cancel()

    def update(self) -> bool:
        return self._animator.update() or not self._review.done

    def actions(self) -> Actions:
        unsolved = self._animator.board != self._review.puzzle.goal
        return transport.transport_actions(self._playback) | by_id(
            action("play-on", self._play_on, unsolved), action("best-line", self._watch, unsolved)
        )

    def _play_on(self) -> None:
        self.screens.home()
        puzzle = Puzzle(self._animator.board, self._review.puzzle.goal)
        self.session.begin(Game(puzzle, marks={Mark.CONTINUED}))

    def _watch(self) -> None:
        self._play_on()
        self.session.solve(DEFAULT_METHOD)

    def status(self) -> str:
        review, step = self._review, self._playback.step
        if not review.done:
            return "Getting ready…" if stage_of(review.puzzle) else "Measuring each board…"
        where = f"After move {step}" if step else "At the start"
        return f"{where}: {self._distance(step)} from solved. Click the chart to see any board."

    def _distance(self, step: int) -> str:
        return f"{'' if self._review.proved[step] else 'at most '}{self._review.distances[step]}"

    def draw(self, ui: Ui, box: Box) -> None:
        bar, box = box.cut_bottom(transport.HEIGHT, 12)
        panel, room = box.cut_bottom(470, 16) if ui.tall else box.cut_right(box.w * 0.52, 24)
        view = BoardView(ui, room, self._review.puzzle.goal)
        view.draw(self._animator.positions(), self.screens.ordinary_look)
        buttons, panel = panel.cut_bottom(40)
        summary, tabs, rest = panel.rows(104, 34)
        self._draw_summary(ui, ui.card(summary))
        names = ["Detours", "By stage", *["Splits"] * bool(self._splits.height)]
        ui.choice(tabs, {name: name for name in names}, self._tab, partial(setattr, self, "_tab"))
        if self._tab == "Splits":
            self._splits.draw(ui, ui.card(rest))
        elif self._tab == "By stage":
            self._draw_stages(ui, ui.card(rest))
        else:
            self._draw_detours(ui, rest)
        ui.buttons(buttons, self.actions()["play-on"], self.actions()["best-line"])
        transport.draw_transport(ui, bar, self._playback, with_play=True)

    def _draw_summary(self, ui: Ui, box: Box) -> None:
        review = self._review
        heading, words = box.cut_top(28, 6)
        ui.text(f"{count(review.length, 'move')} in {clock_face(self._seconds)}", heading, TITLE)
        if review.done:
            ui.paragraph(self._praise(), words, BODY)

    def _praise(self) -> str:
        review = self._review
        if review.proved[0] and review.distances[0] == review.length:
            return "Perfect: every move was on a shortest way."
        first, last, _ = review.best_run
        return (
            f"From move {first + 1} you made {count(last - first, 'perfect move')} in a row. "
            f"The shortest way from the start is {self._distance(0)}."
        )

    def _draw_detours(self, ui: Ui, box: Box) -> None:
        detours = self._review.detours[:_DETOURS]
        if detours:
            places, box = box.cut_bottom(36 + 28 * len(detours))
            rows = ui.card(places, "Worth another look").rows(*[28] * len(detours), gap=0)
            for number, ((first, last, cost), row) in enumerate(
                zip(detours, rows, strict=False), 1
            ):
                if ui.clickable(f"Detour {number}", row, partial(self._playback.seek, first)):
                    ui.fill(row.inset(-6, 0), ui.theme.tint, 6)
                badge, words = row.cut_left(16)
                ui.badge(badge.centre, str(number), ui.theme.accent)
                moves = f"Move {last}" if last - first == 1 else f"Moves {first + 1} to {last}"
                ui.text(f"{moves} cost you {cost} extra moves.", words, SMALL)
        self._draw_chart(ui, box, detours)

    def _draw_stages(self, ui: Ui, box: Box) -> None:
        if not self._stages:
            return
        worst = weakest(self._stages)
        advice, box = box.cut_bottom(40)
        heading, *rows = box.rows(20, *[36] * len(self._stages), gap=0)
        ui.table_row(heading, _STAGE_COLUMNS, [name.upper() for name in _STAGE_COLUMNS], CAPTION)
        for stage, row in zip(self._stages, rows, strict=False):
            time = "–" if stage.seconds is None else clock_face(stage.seconds, hundredths=False)
            cells = stage.name, time, str(stage.moves), str(stage.method_moves)
            ui.table_row(row, _STAGE_COLUMNS, cells, LABEL if stage is worst else SMALL)
        if worst:
            lesson = BY_ID[worst.lesson]
            practise = partial(LessonScreen, self.screens, lesson)
            label = f"Practise {lesson.title.lower()}"
            ui.button(advice, Action(label, lambda: self.screens.push(practise())), "chosen")
        else:
            ui.remark(advice, "You matched or beat the method in every stage.")

    def _draw_chart(self, ui: Ui, box: Box, detours: Sequence[Stretch]) -> None:
        review, playback, theme = self._review, self._playback, ui.theme
        points = [(step, review.distances[step]) for step in list(review.charted)]
        exact = all(review.proved[step] for step, _ in points)
        inside = ui.card(box, "Distance from solved" + ("" if exact else ", at most"))
        chart = Chart(ui, inside, (0, playback.length), (0, max(y for _, y in points)))
        ui.scrubbable("Chart", chart.box, playback.length, playback.seek)
        ui.curve([chart.point(*point) for point in points], theme.accent)
        for number, detour in enumerate(detours, 1):
            x, y = chart.point(detour.last, review.distances[detour.last])
            ui.badge((x, max(y - 14, chart.box.y)), str(number), theme.accent)
        x = chart.point(playback.step, 0)[0]
        ui.fill(Box(x - 0.5, chart.box.y, 1.5, chart.box.h), theme.ink)
