"""The hash table of the searches written in plain Python.

They hold a board as bytes, so that a move is one `translate` that exchanges a tile with the blank.
"""

import sys
from types import TracebackType

from solver.board import Board
from solver.errors import LimitError
from solver.monitor import Monitor
from solver.paths import BlankPath
from solver.wording import memory

MEMORY_LIMIT = 300_000_000
CHECK_EVERY = 1024  # boards examined between looks at the limits
SWAPS = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(100)]


class Visited:
    """Each board seen, with the cell that its blank came from."""

    def __init__(self, start: Board, monitor: Monitor, limit: int) -> None:
        self.start = bytes(start.tiles)
        # A table for each cell of the blank: growing or freeing one big one would stall the window.
        self.by_blank: list[dict[bytes, int]] = [{} for _ in start.tiles]
        self.by_blank[start.blank][self.start] = start.blank
        self._monitor, self._limit = monitor, limit
        self._board_bytes = (
            -(-sys.getsizeof(self.start) // 16) * 16 + 16
        )  # and its place in a queue

    def __enter__(self) -> "Visited":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        self._measure()
        for table in self.by_blank:
            table.clear()

    def _measure(self) -> int:
        held = sum(sys.getsizeof(table) + len(table) * self._board_bytes for table in self.by_blank)
        self._monitor.hold(held)
        return held

    def check_limits(self) -> None:
        self._monitor.check()
        if self._measure() > self._limit:
            raise LimitError(f"its memory limit of {memory(self._limit)}")

    def path_to(self, board: bytes) -> BlankPath:
        path = [board.index(0)]
        while board != self.start:
            path.append(self.by_blank[path[-1]][board])
            board = board.translate(SWAPS[board[path[-1]]])
        return tuple(reversed(path))
