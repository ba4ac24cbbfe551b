"""A game's time for each stage or board, against the player's usual."""

from game.rules.game import Game
from game.session import Session
from game.storage.record import splits_of
from game.ui.box import Box
from game.ui.canvas import SMALL
from game.ui.widgets import Ui

_COLUMNS = {"Stage": 1.3, "Time": 1, "Against your usual": 1}
_ROW = 20


class Splits:
    def __init__(self, session: Session, game: Game) -> None:
        self._seconds, self._usual = splits_of(game, session.settings.splits), dict[str, float]()
        usual = session.storage.records.usual_splits(game.kind, session.settings.splits, game.id)
        session.tasks.expect(usual, self._usual.update)

    @property
    def height(self) -> float:
        return _ROW * len(self._seconds)

    def draw(self, ui: Ui, box: Box) -> None:
        """A long list goes into columns of bare times."""
        fit = max(int(box.h // _ROW), 1)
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
