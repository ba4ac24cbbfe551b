"""One stroke of a tool in the editor: a drag, or the keyboard's cursor between two Spaces."""

from itertools import product

from game.screens.maker import tray_draft as draft
from solver.trays.tray import Cell, Tray, is_one_part


class Stroke:
    def __init__(self, before: Tray, first: Cell, tool: str, paint: str) -> None:
        self.before = before
        self._first = self._last = first
        self._cells = {first}
        self._tool = tool
        self._paint = paint
        self._makes_piece = tool == "piece" and first in before.gaps

    def reach(self, cell: Cell) -> None:
        """Go on to a cell. A stroke that goes aslant takes in the whole rectangle."""
        ends = zip(self._last, cell, strict=True)
        rows, columns = (range(min(pair), max(pair) + 1) for pair in ends)
        cells = self._cells.union(product(rows, columns))
        if self._makes_piece:
            cells &= self.before.gaps
        if not self._makes_piece or is_one_part(cells):
            self._cells = cells
            self._last = cell

    def result(self) -> Tray:
        """The tray as it would be if the stroke ended now."""
        tray = self.before
        piece = tray.piece_on(self._first)
        if self._tool == "wall":
            return draft.with_walls(tray, self._cells)
        if self._tool == "erase":
            return draft.erased(tray, self._cells)
        if self._tool == "paint":
            for cell in sorted(self._cells):
                tray = draft.with_face(tray, cell, self._paint)
            return tray
        if self._makes_piece:
            return draft.with_piece(tray, self._cells)
        if self._tool == "letters" or not piece:
            return tray
        row, column = (at + self._last[k] - self._first[k] for k, at in enumerate(piece.at))
        if self._tool == "piece":
            return draft.with_piece_at(tray, piece, (row, column))
        clears = len(self._cells) == 1 and piece.home
        return draft.with_home(tray, piece, None if clears else (row, column))
