"""What the compiled searches need, made ready once for each process, in the background."""

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, NamedTuple, TypeVar

from solver.language import tr
from solver.runtime.threads import Stop, finished_within, in_background, usable_cores

T = TypeVar("T")

_COMPILE_SECONDS = 5.0  # only paces the progress bar, which never fills before the work is done


class Stage(NamedTuple):
    """One-off work that a search has to wait for."""

    label: str
    fraction: float


class NotReadyError(Exception):
    """The waiter's patience ran out."""


class Resource(Generic[T]):
    """Something slow to make. It is begun when first wanted, and goes on if the waiter gives up."""

    def __init__(self, make: Callable[["Resource[T]", int], T]) -> None:
        self._make = make
        self._future: Future[T] | None = None
        self._first_time: Stage | None = None  # not set while merely loading
        self._lock = threading.Lock()
        _RESOURCES.append(self)

    @property
    def stage(self) -> Stage | None:
        """How far it has got, while it is being made."""
        if (future := self._future) is None or future.done():
            return None
        return self._first_time or Stage(tr("Loading the solver"), 0)

    def begin(self, threads: int | None = None) -> Future[T]:
        with self._lock:
            if self._future is None:
                self._future = in_background(lambda: self._make(self, threads or usable_cores()))
            return self._future

    def get(self, stop: Stop, threads: int | None = None, patience: float | None = None) -> T:
        """Wait for it: until cancelled, or for `patience` seconds if it is being made afresh."""
        future, started = self.begin(threads), time.monotonic()
        while not (future.done() or finished_within(future, 0.02)):
            stop.check()
            if self._first_time and patience is not None and time.monotonic() - started > patience:
                raise NotReadyError
        return future.result()

    def forget(self) -> None:
        with self._lock:
            self._future, self._first_time = None, None

    def compiling(self, seconds: float) -> None:
        self._first_time = Stage(
            tr("Compiling the solver"), 1 - math.exp(-seconds / _COMPILE_SECONDS)
        )

    def building(self, fraction: float) -> None:
        self._first_time = Stage(tr("Building tables"), fraction)


_RESOURCES: list[Resource[Any]] = []


def _finish_before_fork() -> None:
    """A child has none of its parent's threads, and would wait for ever on their locks."""
    for resource in reversed(_RESOURCES):  # the later ones begin the earlier
        if future := resource._future:
            future.exception()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_finish_before_fork)
