"""Work in other threads. All are daemons, so none outlives the program."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")


def settle(future: Future[T], work: Callable[[], T]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
        del future  # or the error's traceback would lead back to it, and keep a search's memory


def in_background(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    threading.Thread(target=settle, args=(future, work), daemon=True).start()
    return future


def finished_within(future: Future[T], seconds: float) -> bool:
    return bool(wait([future], seconds).done)


def side_by_side(
    work: Callable[[], None], threads: int, abort: Callable[[], None] = lambda: None
) -> None:
    """Run `work` in several threads at once; on Ctrl-C or an error, call `abort`.

    The caller only waits, because a thread in compiled code cannot hear Ctrl-C.
    """
    running = {in_background(work) for _ in range(threads)}
    try:
        while running:
            done, running = wait(running, 0.1, "FIRST_EXCEPTION")
            for future in done:
                future.result()
    except BaseException:
        abort()
        raise
