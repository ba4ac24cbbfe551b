"""A game's time for each stage or board, against the player's usual."""

import math

from game.main_session import MainSession
from game.rules.game import Game
from game.storage.records.record import splits_of
from game.ui.box import Box
from game.ui.canvas import CAPTION, SMALL
from game.ui.widgets import Ui
from solver.language import phrase, tr

_COLUMNS = {phrase("Stage"): 1.3, phrase("Time"): 1, phrase("vs. your average"): 2.2}
_ROW = 20
_MOST_COLUMNS = 5


class Splits:
    def __init__(self, session: MainSession, game: Game) -> None:
        self._seconds = splits_of(game, session.settings.splits)
        self._usual = dict[str, float]()
        usual = session.storage.records.usual_splits(
            game.category, session.settings.splits, game.id
        )
        session.tasks.expect(usual, self._usual.update)

    @property
    def height(self) -> float:
        return _ROW * (len(self._seconds) + 1) if self._seconds else 0

    def draw(self, ui: Ui, box: Box) -> None:
        """A table, or bare times in columns if that is too long, or at last only their range."""
        if not self._seconds:
            return
        heading, box = box.cut_top(_ROW, 0)
        fit = max(int((box.h + 1) // _ROW), 1)
        across = math.ceil(len(self._seconds) / fit)
        if across == 1:
            ui.table_heading(heading, _COLUMNS)
        else:
            ui.text(tr("Splits, in seconds").upper(), heading, CAPTION, ui.theme.muted, "centre")
        if across > _MOST_COLUMNS:
            fastest = min(self._seconds.values())
            slowest = max(self._seconds.values())
            ui.remark(
                box._replace(h=_ROW),
                tr("From {fastest:.2f} to {slowest:.2f}", fastest=fastest, slowest=slowest),
            )
            return
        rows = box._replace(h=fit * _ROW).grid(across, fit)
        for (name, seconds), row in zip(self._seconds.items(), rows, strict=False):
            gain = f"{seconds - self._usual[name]:+.2f}" if name in self._usual else ""
            if across == 1:
                ui.table_row(row, _COLUMNS, [name, f"{seconds:.2f}", gain], SMALL)
            else:
                ui.remark(row, f"{seconds:.2f} {gain}" if across == 2 else f"{seconds:.2f}")
