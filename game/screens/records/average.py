"""One average with its solves, as speed-solvers share them."""

import math
from collections.abc import Sequence
from functools import partial

from game.commands import Actions, action, by_id
from game.desktop.clipboard import copy_and_tell
from game.rules.scoring import dropped, latest_average
from game.screens.records.solves import Measure, SolveActions
from game.screens.stack import Screen, ScreenStack
from game.storage.records.record import Record
from game.ui.box import Box
from game.ui.canvas import BODY, SMALL, TITLE
from game.ui.widgets import Ui
from solver.language import phrase, tr

_MOST_ROWS = 17


class AverageScreen(Screen):
    id = "average"
    title = phrase("Average")

    def __init__(self, screens: ScreenStack, solves: Sequence[Record], measure: Measure) -> None:
        """The solves are oldest first."""
        super().__init__(screens)
        category = solves[0].category
        span = len(solves)
        scores = [measure.score(record) for record in solves]
        average = measure.words(latest_average(scores, span), category)
        name = tr("Average of {span}", span=span)
        self._heading = f"{category} · {tr(measure.name)} · {name}: {average}"
        self._results = [measure.words(score, category) for score in scores]
        for number in dropped(scores):
            self._results[number] = f"({self._results[number]})"
        self._solves = solves
        self._menu = SolveActions(screens, screens.back)

    def copy(self) -> None:
        numbered = enumerate(zip(self._results, self._solves, strict=True), 1)
        lines = [f"{number}. {result}  {record.start}" for number, (result, record) in numbered]
        text = "\n".join([self._heading, *lines])
        copy_and_tell(text, self.session.notices, tr("Copied this average, as text."))

    def actions(self) -> Actions:
        return by_id(action("copy", self.copy, label=tr("Copy as text")))

    def status(self) -> str:
        return tr("The solves in brackets are dropped. Click one to review it.")

    def draw(self, ui: Ui, box: Box) -> None:
        button, box = box.cut_bottom(44)
        ui.button(button.centred(240, 44), self.actions()["copy"], "primary")
        heading, box = ui.card(box).cut_top(32)
        ui.text(self._heading, heading, TITLE)
        across = min(math.ceil(len(self._solves) / _MOST_ROWS), 4 if ui.tall else 6)
        down = math.ceil(len(self._solves) / across)
        rows = box._replace(h=min(box.h, 34 * down)).grid(across, down, gap=16)
        for number, (record, row) in enumerate(zip(self._solves, rows, strict=False), 1):
            menu = partial(self._menu.show_menu, row, record)
            ui.clickable_row(f"Solve {number}", row, menu, group="solves")
            place, rest = row.cut_left(28, 4)
            result, scramble = rest.cut_left(min(88, rest.w), 24)
            ui.text(f"{number}.", place, SMALL, ui.theme.muted, "right")
            ui.text(self._results[number - 1], result, BODY, align="right")
            if across == 1 and record.boards == 1 and record.width * record.height <= 25:
                ui.text(record.start, scramble, SMALL, ui.theme.muted)


def show_average(
    screens: ScreenStack, newest: Sequence[Record], span: int, measure: Measure
) -> None:
    """Open an average's screen, and copy it. `newest` are ranked solves, the newest first."""
    if len(newest) >= span:
        screen = AverageScreen(screens, newest[span - 1 :: -1], measure)
        screens.push(screen)
        screen.copy()
