"""Slow work done in the background, whose results are handed over in the game's own thread."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from game.notices import Notices
from solver.errors import StoppedError
from solver.runtime.threads import in_background

T = TypeVar("T")


def _nothing(*_: object) -> None:
    pass


class BackgroundTasks:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._running: list[tuple[Future[Any], Callable[[Any], object], Callable[[], object]]] = []

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = _nothing,
        failed: Callable[[], object] = _nothing,
    ) -> None:
        self.expect(in_background(work), then, failed)

    def expect(
        self,
        result: Future[T],
        then: Callable[[T], object],
        failed: Callable[[], object] = _nothing,
    ) -> None:
        self._running.append((result, then, failed))

    def update(self) -> bool:
        """Hand over what is done, and say whether anything was. An error becomes a notice."""
        done = [task for task in self._running if task[0].done()]
        for task in done:
            self._running.remove(task)
            result, then, failed = task
            if (error := result.exception()) is None:
                then(result.result())
                continue
            failed()
            if not isinstance(error, StoppedError):
                logging.getLogger(__name__).error("A task failed", exc_info=error)
                self._notices.post(str(error) or f"That failed with {type(error).__name__}.")
        return bool(done)
