"""A versioned JSON file that is never overwritten unless it is understood."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.storage.disk import DiskThread, NewerError, cause_of
from solver.language import tr
from solver.runtime.files import replacing

T = TypeVar("T")
Fields = dict[str, Any]
_SIGNS_OF_DAMAGE = ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError


class DamagedError(ValueError):
    """The content is not what any release would have written."""


@dataclass(frozen=True)
class Format(Generic[T]):
    decode: Callable[[Fields], T]  # for the present version
    migrations: Sequence[Callable[[Fields], Fields]] = ()  # from version 1 to 2, 2 to 3, and so on

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def parse(self, content: bytes, name: str) -> T:
        try:
            fields = json.loads(content)
            version = typed(fields, "version", int)
            if version > self.version:
                raise NewerError(name)
            if version < 1:
                raise ValueError("no such version")
            for migrate in self.migrations[version - 1 :]:
                fields = migrate(fields)
            return self.decode(fields)
        except _SIGNS_OF_DAMAGE as error:
            raise DamagedError(str(error)) from error


def typed(fields: Fields, name: str, expected: type[T]) -> T:
    value = fields[name]
    if type(value) is not expected:
        raise ValueError(f"{name} is not of type {expected.__name__}")
    return value


class JsonFile(Generic[T]):
    def __init__(self, disk: DiskThread, path: Path, format: Format[T]) -> None:
        self.path = path
        self._disk = disk
        self._format = format
        self._written: bytes | None = None

    def inspect(self) -> T | None:
        """The file's content. Raises if that cannot be known, so that it is not written over."""
        try:
            return self._format.parse(self.path.read_bytes(), self.path.name)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except DamagedError:
            self._disk.set_aside(self.path)
            return None

    def read(self) -> T | None:
        """The file's content, or None with a warning to the player if it cannot be read."""
        try:
            return self.inspect()
        except NewerError as error:
            self._disk.notices.warn_once(str(error))
        except OSError as error:
            self._disk.notices.warn_once(
                tr(
                    "Cannot read {path} ({cause}). It is left as it is.",
                    path=self.path,
                    cause=cause_of(error),
                )
            )
        return None

    def write(self, fields: Fields) -> bool:
        if not self.holds_last_write():  # another window or release may have been here
            self.inspect()
        content = json.dumps(fields | {"version": self._format.version}, indent=1).encode()
        with replacing(self.path) as file:
            file.write(content)
        self._written = content
        return True

    def holds_last_write(self) -> bool:
        return self.path.exists() and self.path.read_bytes() == self._written
