"""Every method racing on the present board."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from game.commands import Actions, action, by_id
from game.rules.game import Mark
from game.screens.search.replay import ReplayScreen
from game.screens.search.step_screen import StepThroughScreen
from game.screens.stack import Screen, ScreenStack
from game.ui.board.view import miniature
from game.ui.box import Box, Column
from game.ui.canvas import LABEL, SMALL, Type
from game.ui.chart import Chart
from game.ui.theme import Colour
from game.ui.widgets import Ui
from solver import wording
from solver.analysis.race import Lane, Race
from solver.engines import METHODS, title_of
from solver.language import tr
from solver.solution import Answer
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled


def _power_of_ten(exponent: float) -> str:
    thousands, rest = divmod(int(exponent), 3)
    return f"{10**rest}{('', ' k', ' M', ' G', ' T')[thousands]}"


class RaceScreen(Screen):
    id = "search"

    def __init__(self, screens: ScreenStack) -> None:
        super().__init__(screens)
        game = self.session.game
        self._by_depth = False
        # A race costs a game its record, so one that counts is raced only on request.
        self._yours = game.mode.offers_searches and not (game.counts or game.is_hidden)
        if self._yours:
            self._race_yours()
        else:
            self._start(TilePuzzle(shuffled(game.ordinary_goal, Random()), game.ordinary_goal))

    def _race_yours(self) -> None:
        self._yours = True
        game = self.session.game
        self.session.mark(Mark.DISTANCE)  # the race tells how long a solution is, and no more
        puzzle = game.tile_puzzle
        self._start(puzzle if game.solved else puzzle.starting_at(game.board))

    def _start(self, puzzle: TilePuzzle) -> None:
        self._race = Race(puzzle, repeats=False)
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
        title = title_of(self.session.settings.method, self._race.puzzle)
        method = tr("Solve with: {title}", title=title)
        may_race_yours = self.session.game.mode.offers_searches and not self._yours
        return by_id(
            action("stop", self.close) if self._running else again,
            *([action("race-yours", self._change_to_yours)] if may_race_yours else []),
            action("method", self._next_method, label=method),
            action("step-raced", self._open_step_through),
        )

    def _open_step_through(self) -> None:
        self.close()
        self.screens.push(StepThroughScreen(self.screens, self._race.puzzle))

    def _watch(self, solution: Answer) -> None:
        if self._yours:
            self.session.mark(Mark.SOLVER)
        self.screens.push(ReplayScreen(self.screens, self._race.puzzle, solution))

    @property
    def page(self) -> object:
        return self._by_depth

    def status(self) -> str:
        if set_up := self._race.set_up:
            return f"{set_up.label}: {set_up.fraction:.0%}"
        if self._by_depth:
            return tr("Lines lie on each other where two methods do the same work.")
        if not self._yours:
            return tr(
                "This is a practice board. If you race on your own, that game will set no record. "
                "Click a row to watch its solution."
            )
        return tr("The methods take turns on your board. Click a row to watch its solution.")

    def _switch_view(self, by_depth: bool) -> None:
        self._by_depth = by_depth

    def draw(self, ui: Ui, box: Box) -> None:
        race = self._race
        actions = list(self.actions().values())
        if ui.tall:
            for some in (actions[-2:], actions[:-2]):
                buttons, box = box.cut_bottom(40)
                ui.buttons(buttons, *some)
        else:
            buttons, box = box.cut_bottom(40)
            ui.buttons(buttons, *actions)
        side, box = box.cut_top(200) if ui.tall else box.cut_left(208)
        inside = ui.card(side, tr("Your board") if self._yours else tr("A practice board"))
        board, rest = inside.columns(1, 1, gap=16) if ui.tall else inside.cut_top(inside.w, 12)
        miniature(ui, board, race.puzzle.start, race.puzzle.goal, self.session.settings.colours)
        switch, words = rest.cut_bottom(36)
        about = tr(
            "To examine a board is to try each move from it. The fewer it takes, the better."
        )
        ui.paragraph(about, words, SMALL, ui.theme.muted)
        views = {False: tr("In all"), True: tr("By depth")}
        ui.choice(switch, views, self._by_depth, self._switch_view)
        colours = [ui.theme.series[k % len(ui.theme.series)] for k in range(len(race.lanes))]
        heading = tr("Boards examined, on a log scale")
        if self._by_depth:
            heading = tr("Boards examined at each depth, in moves, on a log scale")
        inside = ui.card(box, heading)
        if self._by_depth:
            self._draw_chart(ui, inside, colours)
            return
        most = max(*(lane.progress.expanded for lane in race.lanes), 10)
        rows = inside.grid(1, len(race.lanes))
        for lane, row, colour in zip(race.lanes, rows, colours, strict=False):
            self._draw_lane(ui, row, lane, colour, most)

    def _draw_lane(self, ui: Ui, row: Box, lane: Lane, colour: Colour, most: int) -> None:
        solution = lane.outcome if isinstance(lane.outcome, Answer) else None
        if solution and ui.clickable(lane.method, row, partial(self._watch, solution)):
            ui.fill(row.inset(-8, 0), ui.theme.tint, 8)
        top, bar, bottom = Column(22, 22, 18, gap=4).centred_rows(row)
        _, _, verdict, boards, memory, time = self._race.row(lane)
        name, figures = top.columns(1, 1.5)
        ui.text(title_of(lane.method, self._race.puzzle), name, Type(16, True), colour)
        parts = (
            wording.length(solution.moves) if solution else "",
            verdict,
            memory,
            time,
        )
        ui.text(" · ".join(filter(None, parts)), figures, SMALL, align="right")
        if examined := lane.progress.expanded:
            length = (bar.w - 120) * max(math.log10(examined) / math.log10(most), 0.01)
            filled, rest = bar.cut_left(min(length, bar.w - 120))
            ui.fill(filled, colour, 5)
            ui.text(boards, rest, LABEL)
        ui.text(tr(METHODS[lane.method].chooses), bottom, Type(12), ui.theme.muted)

    def _draw_chart(self, ui: Ui, box: Box, colours: Sequence[Colour]) -> None:
        lanes = self._race.lanes
        curves = [[math.log10(max(n, 1)) for n in lane.progress.by_depth] for lane in lanes]
        top = max(max(curve, default=1) for curve in curves)
        # A greedy search goes far deeper than the rest, and would squeeze them into a corner.
        *_, second, deepest = sorted(map(len, curves))
        depths = min(deepest, 2 * max(second, len(curves[0])))
        legend, box = box.cut_right(168)
        chart = Chart(ui, box, (0, depths - 1), (0, top), _power_of_ten)
        for number, (curve, colour) in enumerate(zip(curves, colours, strict=True)):
            # The first is broad, so that it still shows where the second does the same work.
            chart.plot(curve[:depths], colour, thickness=2 if number else 5)
        # Numbers tell the curves apart without their colours.
        for number, (curve, lane, colour) in enumerate(zip(curves, lanes, colours, strict=True)):
            badge, name = Box(legend.x, legend.y + number * 20, legend.w, 20).cut_left(16, 6)
            letter = str(number + 1)
            ui.badge(badge.centre, letter, colour)
            ui.text(title_of(lane.method, self._race.puzzle), name, SMALL, colour)
            if curve:
                depth = int(min(len(curve), depths) * (0.4 + 0.55 * number / len(lanes)))
                ui.badge(chart.point(depth, curve[depth]), letter, colour)
