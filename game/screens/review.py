"""A finished game, replayed beside a chart of its distance from the goal."""

from collections.abc import Sequence

from game.animator import Animator
from game.coaching.review import Review
from game.commands import Actions, action, by_id
from game.rules.clock import clock_face
from game.rules.game import Game, Mark
from game.screens.stack import Screen, ScreenStack
from game.ui import transport
from game.ui.board.view import BoardView
from game.ui.box import Box, around
from game.ui.chart import Chart
from game.ui.widgets import Ui
from solver.engines import DEFAULT_METHOD, stage_of
from solver.puzzle import Puzzle


class ReviewScreen(Screen):
    id = "review"

    def __init__(
        self, screens: ScreenStack, puzzle: Puzzle, slides: Sequence[int], seconds: float
    ) -> None:
        super().__init__(screens)
        self._review, self._seconds = Review(puzzle, slides), seconds
        self._animator = Animator(puzzle.start, self.session.now, self.session.settings)
        self._playback = self._animator.play(slides)
        self._playback.seek(0)
        self.session.tasks.start(self._review.run)

    def close(self) -> None:
        self._review.stop.cancel()

    def update(self) -> bool:
        return self._animator.update() or self._review.fraction_done < 1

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
        self.session.autosolve.start(DEFAULT_METHOD)

    def status(self) -> str:
        review, step = self._review, self._playback.step
        if review.fraction_done < 1:
            return "Measuring each board's distance…"
        where = f"After move {step}" if step else "At the start"
        return f"{where}: {self._distance(step)} from solved. Click the chart to see any board."

    def _distance(self, step: int) -> str:
        return f"{'' if self._review.proved[step] else 'at most '}{self._review.distances[step]}"

    def draw(self, ui: Ui, box: Box) -> None:
        review = self._review
        bar, box = box.cut_bottom(transport.HEIGHT, 12)
        panel, room = box.cut_bottom(360, 16) if ui.tall else box.cut_right(box.w * 0.52, 24)
        view = BoardView(ui, room, review.puzzle.goal)
        view.draw(self._animator.positions(), self.screens.look)
        figures, rest = panel.cut_top(84)
        buttons, chart = rest.cut_bottom(40)
        yours, shortest, wasted = figures.columns(1, 1, 1)
        moves, done = len(review.slides) - 1, review.fraction_done == 1
        ui.figure(yours, "Your moves", str(moves), f"in {clock_face(self._seconds)}")
        ui.figure(shortest, "Shortest", self._distance(0) if done else "…", "from the start")
        extra = moves - review.distances[0]
        shown = str(extra) if review.proved[0] else f"{extra} or more"
        why = f"{len(review.wasted)} wasted × 2" if all(review.proved) and extra else ""
        ui.figure(wasted, "Extra moves", shown if done else "…", why)
        self._draw_chart(ui, chart)
        ui.buttons(buttons, self.actions()["play-on"], self.actions()["best-line"])
        transport.draw_transport(ui, bar, self._playback)

    def _draw_chart(self, ui: Ui, box: Box) -> None:
        review, playback, theme = self._review, self._playback, ui.theme
        exact = all(review.proved) or review.fraction_done < 1
        inside = ui.card(box, "Distance from solved" + ("" if exact else ", at most"))
        if review.fraction_done < 1:
            stage = stage_of(review.puzzle)
            ui.progress(inside.inset(40, 0), stage.fraction if stage else review.fraction_done)
            return
        key = box.inset(16, 12).cut_top(16)[0].cut_right(104)[0]
        ui.icon("up", key.cut_left(16)[0], theme.bad, 18)
        ui.remark(key.cut_left(16, 0)[1], "wasted move")
        chart = Chart(ui, inside, (0, playback.length), (0, max(review.distances)))
        ui.scrubbable("Chart", chart.box, playback.length, playback.seek)
        here = chart.point(playback.step, review.distances[playback.step])
        ui.fill(Box(here[0] - 0.5, chart.box.y, 1, chart.box.h), theme.muted)
        chart.plot(review.distances, theme.accent)
        wasted = review.wasted
        for step in wasted[:: len(wasted) // 300 + 1]:
            ui.icon("up", around(chart.point(step, review.distances[step]), 0, 0), theme.bad, 18)
        ui.dot(here, 5, theme.ink)
