"""Keeps the searches that are written in plain Python within a memory limit."""

import math
import sys
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from contextlib import contextmanager
from typing import Any

from solver.errors import LimitError
from solver.runtime.progress import Progress
from solver.wording import memory

CHECK_EVERY = 1024  # boards examined between looks at the limits


@contextmanager
def memory_guard(
    tables: Sequence[dict[Any, Any]],
    queues: Sequence[MutableSequence[Any]],
    limit: int,
    progress: Progress,
) -> Iterator[Callable[[], None]]:
    """Gives a check that raises `LimitError` with the limit, and frees the boards afterwards."""
    # Python allocates in units of 16 bytes, and each board also takes a place in a queue.
    start = next(board for table in tables for board in table)
    board_bytes = math.ceil(sys.getsizeof(start) / 16) * 16 + 16

    def measure() -> int:
        held = sum(sys.getsizeof(table) + len(table) * board_bytes for table in tables)
        progress.hold(held)
        return held

    def check() -> None:
        if measure() > limit:
            raise LimitError(memory(limit))

    try:
        yield check
    except MemoryError:  # this computer has less than the limit to give
        raise LimitError(memory(progress.peak_bytes)) from None
    finally:
        measure()
        # Freeing millions of boards in one call would hold the GIL for several frames.
        for queue in queues:
            while queue:
                queue.pop()
        for table in tables:
            while table:
                table.popitem()
            table.clear()
