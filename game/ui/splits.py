"""A game's time for each stage or board, against the player's usual."""

from game.rules.game import Game
from game.session import Session
from game.storage.record import splits_of
from game.ui.box import Box
from game.ui.canvas import CAPTION, SMALL
from game.ui.widgets import Ui

_COLUMNS = {"Stage": 1.3, "Time": 1, "± usual": 1}
_ROW = 20


class Splits:
    def __init__(self, session: Session, game: Game) -> None:
        self._seconds, self._usual = splits_of(game, session.settings.splits), dict[str, float]()
        usual = session.storage.records.usual_splits(game.kind, session.settings.splits, game.id)
        session.tasks.expect(usual, self._usual.update)

    @property
    def height(self) -> float:
        return _ROW * (len(self._seconds) + 1) if self._seconds else 0

    def draw(self, ui: Ui, box: Box) -> None:
        """A long list goes into columns of bare times."""
        if self.height and self.height <= box.h + 1:
            heading, box = box.cut_top(_ROW, 0)
            ui.table_row(heading, _COLUMNS, [name.upper() for name in _COLUMNS], CAPTION)
        fit = max(int((box.h + 1) // _ROW), 1)
        across = -(-len(self._seconds) // fit) or 1
        rows = [
            row
            for each in box.columns(*[1] * across)
            for row in each.rows(*[_ROW] * fit, gap=0)[:-1]
        ]
        for (name, seconds), row in zip(self._seconds.items(), rows, strict=False):
            gain = f"{seconds - self._usual[name]:+.2f}" if name in self._usual else ""
            if across == 1:
                ui.table_row(row, _COLUMNS, [name, f"{seconds:.2f}", gain], SMALL)
            elif across <= 5:
                ui.remark(row, f"{seconds:.1f} {gain[:-1] * (across == 2)}")
