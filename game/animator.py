"""Where each tile is drawn. The game changes at once, and the tiles catch up."""

from collections.abc import Iterator

from solver.board import Board, cells_by_tile


class Animator:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._sources = cells_by_tile(board)
        self._start = self._seconds = self._head_start = 0.0

    def show(self, board: Board, now: float, seconds: float, head_start: float = 0) -> None:
        """Slide to a board. A slide still under way ends at once, so nothing lags behind input.

        `head_start` is the part of the way that a drag has already covered.
        """
        same_size = board.size == self.board.size
        self._sources = cells_by_tile(self.board if same_size else board)
        self.board, self._start, self._seconds, self._head_start = board, now, seconds, head_start

    def moving(self, now: float) -> bool:
        return now < self._start + self._seconds

    def positions(self, now: float) -> Iterator[tuple[int, float, float]]:
        """Each tile with its column and row."""
        behind = 0.0
        if self.moving(now):
            behind = (1 - self._head_start) * (1 - (now - self._start) / self._seconds) ** 3
        width = self.board.width
        for cell, tile in enumerate(self.board.tiles):
            if tile:
                row, column = divmod(cell, width)
                old_row, old_column = divmod(self._sources[tile], width)
                yield tile, column + (old_column - column) * behind, row + (old_row - row) * behind
