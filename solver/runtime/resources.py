"""Tables and compiled code, made ready once for each process, in the background."""

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, NamedTuple, TypeVar

from solver.errors import UnavailableError
from solver.language import tr
from solver.runtime.threads import Stop, finished_within, in_background, usable_cores

T = TypeVar("T")

_LOOK_EVERY = 0.02  # seconds
_COMPILE_SECONDS = 5.0  # only paces the progress bar, which never fills before the work is done


class Activity(NamedTuple):
    """What the solver is busy with, for a progress bar."""

    label: str
    fraction: float


class NotReadyError(Exception):
    """The waiter's patience ran out."""


class Resource(Generic[T]):
    """Something slow to make. It is begun when first wanted, and goes on if the waiter gives up."""

    def __init__(
        self, make: Callable[["Resource[T]", int], T], is_stored: Callable[[], bool] = lambda: False
    ) -> None:
        self._make = make
        self.is_stored = is_stored  # whether the cache seems to have it
        self._future: Future[T] | None = None
        self._first_time: Activity | None = None  # not set while merely loading
        self._waiters: list[Stop] = []
        self._lock = threading.Lock()
        _RESOURCES.append(self)

    @property
    def activity(self) -> Activity | None:
        """How far it has got, while someone is waiting for it."""
        if not self._waiters:
            return None
        return self._first_time or Activity(tr("Loading the solver"), 0)

    def is_ready(self) -> bool:
        return bool(self._future and self._future.done() and not self._future.exception())

    def begin(self, threads: int | None = None) -> Future[T]:
        with self._lock:
            if self._future is None:
                self._future = in_background(lambda: self._make(self, threads or usable_cores()))
            return self._future

    def get(self, stop: Stop, threads: int | None = None, patience: float | None = None) -> T:
        """Wait for it: until cancelled, or for `patience` seconds if it is being made afresh."""
        future = self.begin(threads)
        if not future.done():
            self._wait(future, stop, math.inf if patience is None else patience)
        return future.result()

    def _wait(self, future: Future[T], stop: Stop, patience: float) -> None:
        deadline = time.perf_counter() + patience
        self._waiters.append(stop)
        try:
            while not future.done():
                stop.check()
                if self._first_time and time.perf_counter() >= deadline:
                    raise NotReadyError
                finished_within(future, _LOOK_EVERY)
        finally:
            self._waiters.remove(stop)

    def is_at_hand(self, stop: Stop, threads: int | None = None) -> bool:
        """Whether it is ready, after loading it if the cache has it."""
        if self._future is None and not self.is_stored():
            return False
        try:
            self.get(stop, threads, patience=0)
        except (NotReadyError, UnavailableError):
            return False
        return True

    def include(self, *parts: "Resource[Any]") -> None:
        """While making this, wait for others. Their progress is shown as this one's."""
        futures = [part.begin() for part in parts]
        for part, future in zip(parts, futures, strict=True):
            while not finished_within(future, _LOOK_EVERY):
                self._first_time = part._first_time or self._first_time
            future.result()

    def forget(self) -> None:
        with self._lock:
            self._future = None
            self._first_time = None

    def compiling(self, seconds: float) -> None:
        self._first_time = Activity(
            tr("Compiling the solver"), 1 - math.exp(-seconds / _COMPILE_SECONDS)
        )

    def building(self, fraction: float) -> None:
        self._first_time = Activity(tr("Building tables"), fraction)


_RESOURCES: list[Resource[Any]] = []


def _finish_before_fork() -> None:
    """A child has none of its parent's threads, and would wait for ever on their locks."""
    for resource in reversed(_RESOURCES):  # the later ones begin the earlier
        if future := resource._future:
            future.exception()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_finish_before_fork)
