"""Keeps the searches that are written in plain Python within a memory limit."""

import gc
import math
import sys
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from solver.errors import LimitError
from solver.runtime.progress import Progress
from solver.runtime.threads import in_background
from solver.wording import memory

CHECK_EVERY = 1024  # boards examined between looks at the limits
_FREED_AT_ONCE = 10_000_000  # bytes


@contextmanager
def memory_guard(
    tables: Sequence[dict[Any, Any]],
    queues: Sequence[MutableSequence[Any]],
    limit: int,
    progress: Progress,
    frees_later: bool = False,
) -> Iterator[Callable[[], None]]:
    """Gives a check that raises `LimitError` with the limit. The boards are freed afterwards, and
    with `frees_later` in another thread, so that the search can end at once."""
    # Python allocates in units of 16 bytes, and each board also takes a place in a queue.
    start = next(board for table in tables for board in table)
    board_bytes = math.ceil(sys.getsizeof(start) / 16) * 16 + 16

    gc.collect(1)  # ages the queues while they are short, or a young collection would walk millions

    def check() -> None:
        held = sum(sys.getsizeof(table) + len(table) * board_bytes for table in tables)
        if progress.hold(held, check) > limit:
            raise LimitError(memory(limit))

    def free() -> None:
        # Freeing millions of boards in one call would hold the GIL for several frames.
        for queue in queues:
            while queue:
                queue.pop()
        for table in tables:
            while table:
                table.popitem()
            table.clear()
        progress.release(check)

    try:
        yield check
    except MemoryError:  # this computer has less than the limit to give
        frees_later = False
        raise LimitError(memory(progress.peak_bytes)) from None
    finally:
        with suppress(LimitError):
            check()
        if frees_later and progress.peak_bytes > _FREED_AT_ONCE:
            in_background(free)
        else:
            free()
