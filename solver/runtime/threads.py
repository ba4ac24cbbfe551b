"""Work in other threads, and stopping it. All are daemons, so none outlives the program."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

from solver.errors import StoppedError

T = TypeVar("T")


class Stop:
    """A request to stop, which any thread may make. One can serve a series of searches."""

    def __init__(self) -> None:
        self.flag = bytearray(1)  # a byte, so that compiled code can watch it
        self.cancelled = False
        self._deadline: float | None = None

    @property
    def requested(self) -> bool:
        return bool(self.flag[0] or (self._deadline and time.perf_counter() >= self._deadline))

    def request(self) -> None:
        """End the present search, which returns the best that it has."""
        self.flag[0] = 1

    def cancel(self) -> None:
        """End every search: nobody wants a result."""
        self.cancelled = True
        self.request()

    def check(self) -> None:
        if self.cancelled:
            raise StoppedError

    @contextmanager
    def after(self, seconds: float | None, is_polled: bool = False) -> Iterator[None]:
        """One search of the series, with its time limit. A search that polls `requested`, and never
        watches the flag, is spared a timer's thread."""
        # On Windows, time.monotonic ticks in steps of 16 ms, and a whole search can fit in one.
        self._deadline = (
            time.perf_counter() + seconds if is_polled and seconds is not None else None
        )
        try:
            with called_after(None if is_polled else seconds, self.request):
                yield
        finally:
            self._deadline = None
            self.flag[0] = 0
            if self.cancelled:
                self.request()


@contextmanager
def called_after(seconds: float | None, function: Callable[[], object]) -> Iterator[None]:
    """Call the function if the block takes that long."""
    if seconds is not None and seconds <= 0:
        function()
    if seconds is None or not 0 < seconds < threading.TIMEOUT_MAX:
        yield
        return
    timer = threading.Timer(seconds, function)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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
