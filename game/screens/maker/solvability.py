"""Whether the tray that is being drawn can be solved, worked out afresh after each edit."""

from functools import partial

from game.background import LatestTask
from game.ui.box import Box
from game.ui.canvas import SMALL, STRONG
from game.ui.widgets import Ui
from solver.engines import Request
from solver.errors import LimitError, UnsolvableError
from solver.language import plural, tr
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.shared_search import run_shared
from solver.trays.moves import is_solved
from solver.trays.puzzle import TrayPuzzle
from solver.trays.text import as_read_back
from solver.trays.tray import Tray


def _is_unsolvable(tray: Tray, progress: Progress, stop: Stop) -> bool:
    """Search, which leaves the best solution in `progress`."""
    try:
        run_shared(Request(TrayPuzzle(as_read_back(tray))), stop, progress)
    except (LimitError, UnsolvableError) as error:
        return isinstance(error, UnsolvableError)
    return False


def _what_is_missing(tray: Tray) -> tuple[str, str] | None:
    if not tray.pieces:
        return tr("Draw a piece"), tr("Drag over the tray to make one, or just type a name.")
    if not tray.named:
        return tr("Set the goal"), tr("Choose Goal, and drag a piece to where it must get.")
    if not tray.gaps:
        return tr("No gap"), tr("Erase a piece, so that the others can move.")
    if is_solved(tray):
        return tr("Solved already"), tr("Press Shuffle, or move the pieces away from their goal.")
    return None


def is_puzzle(tray: Tray) -> bool:
    """Whether a drawing has a goal that it has yet to reach, and room to move."""
    return not _what_is_missing(tray)


class Solvability:
    def __init__(self, task: LatestTask) -> None:
        self._task = task
        self._tray: Tray | None = None
        self._progress = Progress()
        self._is_unsolvable = False

    def judge(self, tray: Tray) -> None:
        if tray == self._tray:
            return
        self._task.cancel()
        self._tray = tray
        self._is_unsolvable = False
        self._progress = Progress()
        if is_puzzle(tray):
            self._task.start(partial(_is_unsolvable, tray, self._progress), self._answered)

    def _answered(self, is_unsolvable: bool) -> None:
        self._is_unsolvable = is_unsolvable

    def may_play(self, tray: Tray) -> bool:
        is_unsolvable = tray == self._tray and self._is_unsolvable
        return not is_unsolvable and is_puzzle(tray)

    def draw(self, ui: Ui, box: Box, pulse: float) -> None:
        if self._tray is None:
            return
        best = self._progress.so_far
        heading, box = box.cut_top(24, 4)
        colour = ui.theme.ink
        if missing := _what_is_missing(self._tray):
            title, words = missing
        elif self._is_unsolvable:
            colour = ui.theme.bad
            title = tr("Not solvable")
            words = tr("No moves bring its pieces home. Take a piece out, or move one.")
        elif best.path:
            colour = ui.theme.good
            title = plural("Solvable in {n} move", "Solvable in {n} moves", best.length)
            words = tr("That is the fewest. Copy gives a line that a friend can paste and play.")
            if not best.proved:
                words = tr(
                    "That is the best known. It needs at least {bound}.", bound=best.lower_bound
                )
        elif self._task.busy:
            title = tr("Searching")
            words = plural(
                "{n} position examined", "{n} positions examined", self._progress.expanded
            )
        else:
            title = tr("Too many positions to tell")
            words = tr("You can still play it. With fewer gaps, there is less to search.")
        if self._task.busy:
            bar, box = box.cut_top(12)
            ui.pulse(bar, pulse)
        ui.text(title, heading, STRONG, colour)
        ui.paragraph(words, box, SMALL, ui.theme.muted)
