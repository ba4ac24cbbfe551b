"""Messages for the player. Any thread may post one."""

import logging
import threading
from dataclasses import dataclass
from typing import NamedTuple

from solver.errors import InvalidBoardError, LimitError, UnsolvableError
from solver.language import tr


class Offer(NamedTuple):
    """A button on a notice."""

    command: str  # its id
    label: str = ""  # if it is not the command's own


@dataclass
class _Notice:
    text: str
    offer: Offer | None
    seconds_left: float
    important: bool


class Notices:
    """The newest shows. An important one that it covers shows again afterwards."""

    def __init__(self) -> None:
        self._stack: list[_Notice] = []
        self._warned: set[str] = set()
        self._lock = threading.Lock()
        self._last_update: float | None = None

    @property
    def current(self) -> str | None:
        with self._lock:
            return self._stack[-1].text if self._stack else None

    @property
    def offer(self) -> Offer | None:
        with self._lock:
            return self._stack[-1].offer if self._stack else None

    def post(
        self, text: str, important: bool = False, patient: bool = False, offer: Offer | None = None
    ) -> None:
        """A patient one waits behind whatever is showing."""
        reading_time = 2.5 + len(text) / 20 + 6 * important + 2 * bool(offer)
        posted = _Notice(text, offer, reading_time, important)
        with self._lock:
            if patient:
                self._stack.insert(0, posted)
                return
            self._stack = [old for old in self._stack if old.important and old.text != text]
            self._stack.append(posted)

    def post_error(self, error: BaseException) -> None:
        """Say why something could not be done. Only a fault has its traceback logged."""
        if not isinstance(error, InvalidBoardError | UnsolvableError | LimitError):
            logging.getLogger(__name__).error("Something failed", exc_info=error)
        if isinstance(error, MemoryError):
            self.post(tr("This computer ran out of memory."))
        else:
            self.post(str(error) or tr("That failed with {name}.", name=type(error).__name__))

    def warn_once(self, text: str, topic: str = "") -> None:
        if (topic or text) not in self._warned:
            self._warned.add(topic or text)
            self.post(text, important=True)

    def withdraw(self, text: str, topic: str) -> None:
        """Take back a warning that no longer holds."""
        self._warned.discard(topic)
        with self._lock:
            self._stack = [each for each in self._stack if each.text != text]

    def dismiss(self) -> None:
        with self._lock:
            del self._stack[-1:]

    def clear_passing(self) -> None:
        """Drop what was said about something that the player has moved on from."""
        with self._lock:
            self._stack = [each for each in self._stack if each.important]

    def update(self, now: float) -> None:
        elapsed = now - (self._last_update or now)
        self._last_update = now
        with self._lock:
            if self._stack:
                self._stack[-1].seconds_left -= elapsed
                if self._stack[-1].seconds_left <= 0:
                    self._stack.pop()
