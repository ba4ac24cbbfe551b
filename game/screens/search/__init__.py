"""Every method racing on the present board."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from game.commands import Action as Action
from game.commands import Actions, action, by_id, key_for
from game.rules.game import Game, Mark
from game.screens.search.step_screen import StepThroughScreen
from game.screens.stack import Screen, ScreenStack
from game.ui.box import Box
from game.ui.canvas import CAPTION, LABEL, SMALL, Align, Type
from game.ui.chart import Chart
from game.ui.theme import Colour
from game.ui.widgets import Ui
from solver.engines import METHODS
from solver.methods.race import COLUMNS, Lane, Race
from solver.puzzle import Puzzle
from solver.puzzle.shuffles import shuffled
from solver.solution import Solution

_SHARES = (1.1, 0.75, 2.5, 1.4, 1.1, 1)
_ALIGNS: tuple[Align, ...] = ("left", "right", "centre", "right", "right", "right")


def _power_of_ten(exponent: float) -> str:
    thousands, rest = divmod(int(exponent), 3)
    return f"{10**rest}{('', ' k', ' M', ' G', ' T')[thousands]}"


class SearchScreen(Screen):
    id = "search"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        self.session.hold()
        game = self.session.game
        # Seeing a solution costs a game its record, so one that counts is raced only on request.
        self._yours = not (game.counts or game.hidden)
        if self._yours:
            self._race_yours()
        else:
            self._start(Puzzle(shuffled(game.puzzle.goal, Random()), game.puzzle.goal))

    def _race_yours(self) -> None:
        self._yours = True
        self.session.game.mark(Mark.SOLVER)
        self._start(self.session.game.puzzle_to_analyse)

    def _start(self, puzzle: Puzzle) -> None:
        self._race = Race(puzzle)
        self.session.tasks.start(self._race.run)

    def _change_to_yours(self) -> None:
        self.close()
        self._race_yours()

    def _next_method(self) -> None:
        names = [*METHODS, *METHODS]
        self.session.choose("method", names[names.index(self.session.settings.method) + 1])

    def close(self) -> None:
        self._race.cancel()

    @property
    def _running(self) -> bool:
        return self._race.current is not None

    def update(self) -> bool:
        return self._running

    def actions(self) -> Actions:
        again = action("race-again", partial(self._start, self._race.puzzle))
        method = f"{key_for('solve')} solves with {self.session.settings.method}"
        return by_id(
            action("stop", self.close) if self._running else again,
            *([] if self._yours else [action("race-yours", self._change_to_yours)]),
            action("method", self._next_method, label=method),
            action("step-through", self._teach),
        )

    def _teach(self) -> None:
        self.close()
        self.screens.push(StepThroughScreen(self.screens, self._race.puzzle))

    def _watch(self, solution: Solution) -> None:
        self.screens.home()
        if (
            self._race.puzzle != self.session.game.remaining or self.session.game.locked
        ):  # it raced another board
            self.session.begin(Game(self._race.puzzle, marks={Mark.CONTINUED, Mark.SOLVER}))
        self.session.pause(False)
        self.session.autosolve.play_solution(solution)

    def status(self) -> str:
        if stage := self._race.stage:
            return f"{stage.label}: {stage.fraction:.0%}"
        if not self._yours:
            return (
                "This is a practice board. If you race on your own, that game will set no record. "
                "Click a row to watch its solution."
            )
        return "The methods take turns on your board. Click a row to watch its solution."

    def draw(self, ui: Ui, box: Box) -> None:
        lanes = self._race.lanes
        table, box = box.cut_top(36 + len(lanes) * (56 if ui.tall else 45))
        buttons, chart = box.cut_bottom(40)
        ui.card(table)
        inside = table.inset(8, 6)
        heading, *rows = inside.rows(24, *[(inside.h - 24) / len(lanes)] * len(lanes), gap=0)
        for name, place, align in zip(COLUMNS, self._columns(heading), _ALIGNS, strict=True):
            ui.text(name.upper(), place, CAPTION, ui.theme.muted, align)
        colours = [ui.theme.series[k % len(ui.theme.series)] for k in range(len(lanes))]
        for lane, row, colour in zip(lanes, rows, colours, strict=False):
            self._draw_lane(ui, row, lane, colour)
        self._draw_chart(
            ui, ui.card(chart, "Boards examined at each depth, on a log scale"), colours
        )
        ui.buttons(buttons, *self.actions().values())

    def _columns(self, row: Box) -> list[Box]:
        return row.inset(8, 0).columns(*_SHARES)

    def _draw_lane(self, ui: Ui, row: Box, lane: Lane, colour: Colour) -> None:
        solution = lane.outcome if isinstance(lane.outcome, Solution) else None
        if solution and ui.clickable(lane.method, row, partial(self._watch, solution)):
            ui.fill(row, ui.theme.tint, 8)
        ui.fill(row.inset(8, 0).cut_top(1)[0], ui.theme.line)
        top, bottom = row.centred(row.w, 37).cut_top(19, 1)
        name, *cells = zip(self._race.row(lane), self._columns(top), _ALIGNS, strict=True)
        ui.text(name[0], name[1], LABEL, colour)
        for text, place, align in cells:
            ui.text(text, place, Type(14), ui.theme.ink if solution else ui.theme.muted, align)
        ui.text(METHODS[lane.method].chooses, bottom.inset(8, 0), Type(12), ui.theme.muted)

    def _draw_chart(self, ui: Ui, box: Box, colours: Sequence[Colour]) -> None:
        lanes = self._race.lanes
        curves = [[math.log10(max(n, 1)) for n in lane.progress.by_depth] for lane in lanes]
        top = max(max(curve, default=1) for curve in curves)
        # A greedy search goes far deeper than the rest, and would squeeze them into a corner.
        *_, second, deepest = sorted(map(len, curves))
        depths = min(deepest, 2 * max(second, len(curves[0])))
        legend, box = box.cut_right(76)
        chart = Chart(ui, box, (0, depths - 1), (0, top), _power_of_ten)
        for number, (curve, colour) in enumerate(zip(curves, colours, strict=True)):
            # The first is broad, so that it still shows where the second does the same work.
            chart.plot(curve[:depths], colour, thickness=2 if number else 5)
        # Letters tell the curves apart without their colours.
        for number, (curve, lane, colour) in enumerate(zip(curves, lanes, colours, strict=True)):
            badge, name = Box(legend.x, legend.y + number * 20, legend.w, 20).cut_left(16, 6)
            letter = lane.method[0].upper()
            ui.badge(badge.centre, letter, colour)
            ui.text(lane.method, name, SMALL, colour)
            if curve:
                depth = int(min(len(curve), depths) * (0.4 + 0.55 * number / len(lanes)))
                ui.badge(chart.point(depth, curve[depth]), letter, colour)
