"""A thread that reads and writes the data folder, and what the player is told when that fails."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TypeVar

from game.notices import Notices
from solver.language import tr
from solver.runtime.threads import settle

T = TypeVar("T")

_RETRY_AFTER = 1.0  # seconds
_CLOSE_TIMEOUT = 5.0  # seconds that closing waits for a stuck disk
_log = logging.getLogger(__name__)


class NewerError(Exception):
    """The file is from a later release, and is neither read nor written."""

    def __init__(self, name: str) -> None:
        super().__init__(
            tr(
                "{name} is from a newer Slidewise. It is left untouched, and nothing is added "
                "to it.",
                name=name,
            )
        )


def is_locked(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY


def cause_of(error: Exception) -> str:
    if is_locked(error):
        return tr("another program has locked records.sqlite")
    return getattr(error, "strerror", None) or str(error)


def newest_first(folder: Path, pattern: str) -> dict[Path, int]:
    """The matching files, each with when it was last written, in nanoseconds."""
    times = {}
    for path in folder.glob(pattern):
        with suppress(OSError):  # another window may have just deleted it
            times[path] = path.stat().st_mtime_ns
    return dict(sorted(times.items(), key=lambda item: -item[1]))


class DiskThread:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self.folder = folder
        self.notices = notices
        self.closing = False
        self._warning = ""  # what the player was told of the writes that are failing
        self._unwritten: dict[Hashable, Callable[[], object]] = {}
        self._tasks: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def do(self, task: Callable[[], T]) -> Future[T]:
        """Tasks run in the order given, so a read sees every earlier write."""
        result: Future[T] = Future()
        self._tasks.put(lambda: settle(result, task))
        return result

    def write(self, what: Hashable, task: Callable[[], T]) -> Future[T | None]:
        """The task's result, or None if it failed. It is then tried again until it works, or
        until a later write of the same thing takes its place."""
        return self.do(lambda: self._attempt(what, task))

    def close(self) -> bool:
        """Finish the tasks that are waiting, and say whether everything is on the disk."""
        self.closing = True
        self._tasks.put(None)
        self._thread.join(_CLOSE_TIMEOUT)
        return not (self._unwritten or self._thread.is_alive())

    def _work(self) -> None:
        retried = time.monotonic()
        while True:
            try:
                if not (task := self._tasks.get(timeout=_RETRY_AFTER if self._warning else None)):
                    break
                task()
            except Empty:
                pass
            if not self.closing and time.monotonic() - retried >= _RETRY_AFTER:
                self._retry()
                retried = time.monotonic()
        self._retry()

    def _retry(self) -> None:
        for what, task in list(self._unwritten.items()):
            self._attempt(what, task)
        if self._warning and not self._unwritten:
            self.notices.withdraw(self._warning, topic="cannot save")
            self._warning = ""

    def _attempt(self, what: Hashable, task: Callable[[], T]) -> T | None:
        self._unwritten.pop(what, None)
        try:
            return task()
        except NewerError as error:
            self.notices.warn_once(str(error))
        except Exception as error:
            _log.info("Could not write %s", what, exc_info=True)
            self._unwritten[what] = task
            self._warning = self._warning or (
                tr(
                    "Cannot save in {folder} ({cause}). You can play on, and Slidewise will keep "
                    "trying.",
                    folder=self.folder,
                    cause=cause_of(error),
                )
            )
            self.notices.warn_once(self._warning, topic="cannot save")
        return None

    def set_aside(self, path: Path) -> None:
        stem = f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        kept = path.with_name(stem)
        copies = 1
        while kept.exists():
            copies += 1
            kept = path.with_name(f"{stem}-{copies}")
        path.rename(kept)
        self.notices.warn_once(
            tr("{name} was damaged. It is set aside as {kept}.", name=path.name, kept=kept)
        )
