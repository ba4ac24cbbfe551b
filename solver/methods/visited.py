"""The hash table of the searches written in plain Python.

They hold a board as bytes, so that a move is one `translate` that exchanges a tile with the blank.
"""

import sys
from traceback import clear_frames
from types import TracebackType

from solver.board import Board
from solver.errors import LimitError
from solver.puzzle.paths import BlankPath
from solver.runtime.progress import Monitor
from solver.wording import memory

MEMORY_LIMIT = 300_000_000
CHECK_EVERY = 1024  # boards examined between looks at the limits
TABLES = 127  # a board is in tables[hash(board) % TABLES]: one big table would stall as it grew
SWAPS = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(100)]


class Visited:
    """Each board seen, with the cell that its blank came from."""

    def __init__(self, start: Board, monitor: Monitor, limit: int) -> None:
        self.start = bytes(start.tiles)
        self.tables: list[dict[bytes, int]] = [{} for _ in range(TABLES)]
        self.tables[hash(self.start) % TABLES][self.start] = start.blank
        self._monitor, self._limit = monitor, limit
        self._board_bytes = (
            -(-sys.getsizeof(self.start) // 16) * 16 + 16
        )  # and its place in a queue

    def __enter__(self) -> "Visited":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._measure()
        # Freeing millions of boards in one call would hold the GIL for several frames.
        clear_frames(trace)
        for table in self.tables:
            while table:
                table.popitem()
            table.clear()

    def _measure(self) -> int:
        held = sum(sys.getsizeof(table) + len(table) * self._board_bytes for table in self.tables)
        self._monitor.hold(held)
        return held

    def check_limits(self) -> None:
        self._monitor.check()
        if self._measure() > self._limit:
            raise LimitError(f"its memory limit of {memory(self._limit)}")

    def path_to(self, board: bytes) -> BlankPath:
        path = [board.index(0)]
        while board != self.start:
            path.append(self.tables[hash(board) % TABLES][board])
            board = board.translate(SWAPS[board[path[-1]]])
        return tuple(reversed(path))
