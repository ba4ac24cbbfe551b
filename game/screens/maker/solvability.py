"""Whether the tray that is being drawn can be solved, worked out afresh after each edit."""

from functools import partial

from game.background import LatestTask
from game.ui.box import Box
from game.ui.canvas import SMALL, STRONG
from game.ui.widgets import Ui
from solver.engines import Request
from solver.errors import LimitError, UnsolvableError
from solver.language import plural, tr
from solver.runner import run
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.trays.moves import is_solved
from solver.trays.puzzle import TrayPuzzle
from solver.trays.tray import Tray

Finding = int | LimitError | UnsolvableError  # the moves, or why they are not known


def _answer(tray: Tray, progress: Progress, stop: Stop) -> Finding:
    try:
        return run(Request(TrayPuzzle(tray)), stop, progress).moves
    except (LimitError, UnsolvableError) as error:
        return error.with_traceback(None)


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


class Solvability:
    def __init__(self, task: LatestTask) -> None:
        self._task = task
        self._tray: Tray | None = None
        self._progress = Progress()
        self._answer: Finding | None = None

    def judge(self, tray: Tray) -> None:
        if tray == self._tray:
            return
        self._task.cancel()
        self._tray = tray
        self._answer = None
        self._progress = Progress()
        if not _what_is_missing(tray):
            self._task.start(partial(_answer, tray, self._progress), self._answered)

    def _answered(self, answer: Finding) -> None:
        self._answer = answer

    def may_play(self, tray: Tray) -> bool:
        is_unsolvable = tray == self._tray and isinstance(self._answer, UnsolvableError)
        return not (is_unsolvable or _what_is_missing(tray))

    def draw(self, ui: Ui, box: Box, pulse: float) -> None:
        if self._tray is None:
            return
        answer = self._answer
        heading, box = box.cut_top(24, 4)
        colour = ui.theme.ink
        if missing := _what_is_missing(self._tray):
            title, words = missing
        elif answer is None:
            bar, box = box.cut_top(12)
            ui.pulse(bar, pulse)
            title = tr("Searching")
            words = plural(
                "{n} position examined", "{n} positions examined", self._progress.expanded
            )
        elif isinstance(answer, int):
            colour = ui.theme.good
            title = plural("Solvable in {n} move", "Solvable in {n} moves", answer)
            words = tr("That is the fewest. Copy gives a line that a friend can paste and play.")
        elif isinstance(answer, LimitError):
            title = tr("Too many positions to tell")
            words = tr("You can still play it. With fewer gaps, there is less to search.")
        else:
            colour = ui.theme.bad
            title = tr("Not solvable")
            words = tr("No moves bring its pieces home. Take a piece out, or move one.")
        ui.text(title, heading, STRONG, colour)
        ui.paragraph(words, box, SMALL, ui.theme.muted)
