"""The one thread that touches the data folder, and what it tells the player when that fails."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from game.notices import Notices
from solver.runtime.files import sweep_partial_files
from solver.runtime.threads import settle

T = TypeVar("T")

_PATIENCE = 5.0  # seconds that closing waits for a stuck disk


class DiskThread:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self.folder, self._notices = folder, notices
        self._said: set[str] = set()
        self._tasks: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def _work(self) -> None:
        sweep_partial_files(self.folder)
        while task := self._tasks.get():
            task()

    def do(self, task: Callable[[], T]) -> Future[T]:
        """Tasks run in the order given, so a read sees every earlier write."""
        result: Future[T] = Future()
        self._tasks.put(lambda: settle(result, task))
        return result

    def write(self, task: Callable[[], object]) -> None:
        def attempt() -> None:
            try:
                task()
            except OSError as error:
                logging.getLogger(__name__).exception("A write failed")
                self.cannot_write(error.strerror or str(error))

        self.do(attempt)

    def close(self) -> None:
        self._tasks.put(None)
        self._thread.join(_PATIENCE)

    def cannot_write(self, cause: str) -> None:
        text = f"Cannot save in {self.folder} ({cause}). You can play on, but it may not be kept."
        self._say_once("cannot write", text)

    def leave_newer(self, path: Path) -> None:
        text = f"{path.name} is from a newer Slidewise. It is left untouched, and nothing is added."
        self._say_once(path.name, text)

    def set_aside(self, path: Path) -> None:
        stem = f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        kept, copies = path.with_name(stem), 1
        while kept.exists():
            copies += 1
            kept = path.with_name(f"{stem}-{copies}")
        path.rename(kept)
        self._notices.post(f"{path.name} was damaged. It is set aside as {kept}.", important=True)

    def _say_once(self, topic: str, text: str) -> None:
        if topic not in self._said:
            self._said.add(topic)
            self._notices.post(text, important=True)
