"""Slow work done in the background, whose results are handed over in the game's own thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from game.notices import Notices
from solver.errors import StoppedError, UnavailableError
from solver.runtime.threads import Stop, in_background

T = TypeVar("T")
Failed = Callable[[], object]
Told = Callable[[str], object]

_turn = threading.Lock()


def _nothing(*_: object) -> None:
    pass


def in_turn(work: Callable[[], T], stop: Stop) -> T:
    """For heavy work that cannot be interrupted. One piece runs at a time, and a piece that
    goes stale while it waits is never begun."""
    with _turn:
        stop.check()
        return work()


class BackgroundTasks:
    def __init__(self, notices: Notices) -> None:
        self.notices = notices
        self.awaited: dict[Future[Any], tuple[Callable[[Any], object], Failed, Told | None]] = {}

    @property
    def busy(self) -> bool:
        return bool(self.awaited)

    def start(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = _nothing,
        failed: Failed = _nothing,
    ) -> None:
        self.expect(in_background(work), then, failed)

    def expect(
        self,
        result: Future[T],
        then: Callable[[T], object],
        failed: Failed = _nothing,
        unavailable: Told | None = None,
    ) -> None:
        """Call `then` with the result. `unavailable` takes that error, in place of a notice."""
        self.awaited[result] = then, failed, unavailable

    def update(self) -> bool:
        """Hand over what is done, and say whether anything was. An error becomes a notice."""
        done = [result for result in self.awaited if result.done()]
        for result in done:
            if result not in self.awaited:  # an earlier result has just made it stale
                continue
            then, failed, unavailable = self.awaited.pop(result)
            if (error := result.exception()) is None:
                then(result.result())
                continue
            failed()
            if unavailable and isinstance(error, UnavailableError):
                unavailable(str(error))
            elif not isinstance(error, StoppedError):
                self.notices.post_error(error)
        return bool(done)


class LatestTask:
    """One task at a time. Another stops it, and then nothing more is heard of it."""

    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        self._stop = Stop()
        self._result: Future[Any] = Future()

    @property
    def busy(self) -> bool:
        return self._result in self._tasks.awaited

    def start(
        self, work: Callable[[Stop], T], then: Callable[[T], object], failed: Failed = _nothing
    ) -> None:
        stop = Stop()
        self.expect(in_background(lambda: work(stop)), stop, then, failed)

    def expect(
        self, result: Future[T], stop: Stop, then: Callable[[T], object], failed: Failed = _nothing
    ) -> None:
        self.cancel()
        self._result = result
        self._stop = stop
        self._tasks.expect(result, then, failed)

    def cancel(self) -> None:
        self._stop.cancel()
        self._tasks.awaited.pop(self._result, None)
