"""Many boards on many threads, answered in order and as they come, in flat memory."""

import threading
from collections.abc import Callable, Iterator
from typing import TypeVar

from solver.runtime.threads import side_by_side

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_MOST_WAITING = 512  # answers held back behind a slow one


def answer_in_order(
    questions: Iterator[Question],
    answer: Callable[[Question], Answer],
    deliver: Callable[[Answer], None],
    threads: int,
) -> None:
    """The workers read and deliver too: another thread for that would compete for the GIL."""
    numbered = enumerate(questions)
    reading, writing = threading.Lock(), threading.Lock()
    room, failed = threading.Semaphore(_MOST_WAITING), threading.Event()
    waiting: dict[int, Answer] = {}
    due = 0

    def work() -> None:
        nonlocal due
        while room.acquire() and not failed.is_set():
            with reading:
                item = next(numbered, None)
            if item is None:
                room.release()
                return
            result = answer(item[1])
            with writing:
                waiting[item[0]] = result
                while due in waiting:
                    deliver(waiting.pop(due))
                    due += 1
                    room.release()

    side_by_side(work, threads, failed.set)
