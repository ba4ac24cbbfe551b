"""A versioned JSON file that is never overwritten unless it is understood."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.storage.disk import DiskThread
from solver.runtime.files import replacing

T = TypeVar("T")
Fields = dict[str, Any]

VERSION = 1


class DamagedError(ValueError):
    """The content is not what any release would have written."""


class NewerError(Exception):
    """The content is from a later release."""


def parse(content: bytes, decode: Callable[[Fields], T]) -> T:
    try:
        fields = json.loads(content)
        if typed(fields, "version", int) > VERSION:
            raise NewerError
        if fields["version"] < 1:
            raise ValueError("no such version")
        return decode(fields)
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise DamagedError(str(error)) from None


def typed(fields: Fields, name: str, kind: type[T]) -> T:
    value = fields[name]
    if type(value) is not kind:
        raise ValueError(f"{name} is not of type {kind.__name__}")
    return value


class Document(Generic[T]):
    def __init__(self, disk: DiskThread, path: Path, decode: Callable[[Fields], T]) -> None:
        self.path, self._disk, self._decode = path, disk, decode
        self._written: bytes | None = None

    def _inspect(self) -> T | None:
        try:
            return parse(self.path.read_bytes(), self._decode)
        except FileNotFoundError:
            return None
        except DamagedError:
            self._disk.set_aside(self.path)
            return None

    def read(self) -> T | None:
        try:
            return self._inspect()
        except NewerError:
            self._disk.leave_newer(self.path)
        except OSError as error:
            self._disk.cannot_write(error.strerror or str(error))
        return None

    def write(self, fields: Fields) -> bool:
        """Whether it was written. Another window or release may have been here since last time."""
        try:
            if not self.holds_last_write():
                self._inspect()
        except NewerError:
            self._disk.leave_newer(self.path)
            return False
        content = json.dumps({"version": VERSION, **fields}, indent=1).encode()
        with replacing(self.path) as file:
            file.write(content)
        self._written = content
        return True

    def holds_last_write(self) -> bool:
        return self.path.exists() and self.path.read_bytes() == self._written
