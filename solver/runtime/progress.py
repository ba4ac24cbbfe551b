"""The line between a running search and whoever waits for it: progress out, stop requests in."""

import os
import threading
import time
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import zip_longest

from solver.errors import StoppedError
from solver.puzzle.paths import BlankPath


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True, slots=True)
class Stage:
    """One-off work that a search is waiting for."""

    label: str
    fraction: float


@dataclass(frozen=True, slots=True)
class Progress:
    """A search at one moment. Every method reports this same record."""

    by_depth: tuple[int, ...]  # boards examined
    lower_bound: int
    best: BlankPath | None
    peak_bytes: int
    seconds: float
    waiting: Stage | None

    @property
    def expanded(self) -> int:
        return sum(self.by_depth)

    @property
    def depth(self) -> int:
        return max(len(self.by_depth) - 1, 0)


class Monitor:
    """One search's limits and findings. Any thread may read it, or stop the search."""

    def __init__(self, time_limit: float | None = None, threads: int | None = None) -> None:
        self.time_limit = time_limit
        self.threads = threads or usable_cores()
        self.stop_flag = bytearray(1)  # a byte, so that compiled code can watch it
        self.cancelled = False
        self.lower_bound = 0
        self.best: BlankPath | None = None
        self.finished_by: str | None = None
        self.note: str | None = None
        self.peak_bytes = 0
        self.waiting: Stage | None = None
        self.part: Monitor | None = None
        self._tallies: list[array[int]] = []
        self._lock = threading.Lock()
        self._started: float | None = None
        self._ended: float | None = None

    @property
    def stopped(self) -> bool:
        return bool(self.stop_flag[0])

    @property
    def proved(self) -> bool:
        return self.best is not None and len(self.best) - 1 <= self.lower_bound

    @property
    def expanded(self) -> int:
        return sum(map(sum, self._tallies))

    @property
    def seconds(self) -> float:
        if self._started is None:
            return 0.0
        return (self._ended or time.perf_counter()) - self._started

    def stop(self) -> None:
        """End the search, keeping the best it has."""
        self.stop_flag[0] = 1

    def cancel(self) -> None:
        """End the search: nobody wants its result."""
        self.cancelled = True
        self.stop()
        if self.part:
            self.part.cancel()

    def next_part(self, time_limit: float | None = None) -> "Monitor":
        """A monitor for the next of a series of searches. Cancelling this one cancels it."""
        self.part = Monitor(time_limit, self.threads)
        self.check()
        return self.part

    def check(self) -> None:
        if self.stop_flag[0]:
            raise StoppedError

    def new_tally(self, depths: int = 0) -> "array[int]":
        """Counts of boards examined by depth, for one thread to add to."""
        tally = array("q", bytes(8 * depths))
        self._tallies.append(tally)
        return tally

    def offer(self, path: BlankPath, finished_by: str | None = None) -> None:
        """Keep a solution unless a shorter one is known."""
        with self._lock:
            if self.best is None or len(path) <= len(self.best):
                self.best, self.finished_by = path, finished_by

    def prove(self, bound: int) -> None:
        with self._lock:
            self.lower_bound = max(self.lower_bound, bound)

    def conclude(self, path: BlankPath, finished_by: str | None = None) -> None:
        """Record a solution that the search has shown to be a shortest one."""
        self.offer(path, finished_by)
        self.prove(len(path) - 1)

    def hold(self, size: int) -> None:
        self.peak_bytes = max(self.peak_bytes, size)

    @contextmanager
    def timed(self, limit: float | None) -> Iterator[None]:
        """Run the clock, and stop the search after `limit` seconds."""
        self._started = time.perf_counter()
        timer = None
        if limit is not None and limit < threading.TIMEOUT_MAX:
            timer = threading.Timer(limit, self.stop)
            timer.daemon = True
            timer.start()
        try:
            yield
        finally:
            self._ended = time.perf_counter()
            if timer:
                timer.cancel()

    def progress(self) -> Progress:
        by_depth = [sum(counts) for counts in zip_longest(*self._tallies, fillvalue=0)]
        while by_depth and not by_depth[-1]:
            by_depth.pop()
        return Progress(
            tuple(by_depth),
            self.lower_bound,
            self.best,
            self.peak_bytes,
            self.seconds,
            self.waiting,
        )
