"""The SQLite file of finished games: opening it, creating it, and bringing it up to date."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from game.storage.disk import DiskThread, NewerError, is_locked
from game.storage.records.schema import VERSION, bring_up_to_date
from solver.runtime.files import replacing

T = TypeVar("T")

_LOCK_WAIT = 0.5  # seconds
_HEADER = b"SQLite format 3\0"


class Database:
    def __init__(self, disk: DiskThread) -> None:
        self.path = disk.folder / "records.sqlite"
        self._disk = disk

    def run(self, task: Callable[[sqlite3.Connection], T], create: bool = False) -> T:
        """Run a task on the database. A damaged file is set aside, and other errors are raised."""
        if _lacks_header(self.path):
            self._disk.set_aside(self.path)
        try:
            return self._run(task, create)
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest is an extended code
            if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
        self._disk.set_aside(self.path)
        return self._run(task, create)

    def _run(self, task: Callable[[sqlite3.Connection], T], create: bool) -> T:
        if not self.path.exists():
            with closing(sqlite3.connect(":memory:")) as empty:
                with empty:
                    bring_up_to_date(empty, 0)
                if not create:
                    return task(empty)
                _write_copy(empty, self.path, only_if_absent=True)
        with closing(sqlite3.connect(self.path, timeout=_LOCK_WAIT)) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            if self._version(database) < VERSION:
                try:
                    self._migrate(database)
                except (OSError, sqlite3.OperationalError) as error:
                    if create or is_locked(error):
                        raise
                    return self._read_only(database, task)
            return task(database)

    def _read_only(self, old: sqlite3.Connection, task: Callable[[sqlite3.Connection], T]) -> T:
        """An old file that cannot be written can still be read, through a copy in memory."""
        with closing(sqlite3.connect(":memory:")) as copy:
            old.backup(copy)
            copy.text_factory = old.text_factory
            with copy:
                bring_up_to_date(copy, self._version(copy))
            copy.execute("PRAGMA query_only = ON")  # a write must fail, and be tried again
            return task(copy)

    def _version(self, database: sqlite3.Connection) -> int:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise NewerError(self.path.name)
        return max(int(version), 0)

    def _migrate(self, database: sqlite3.Connection) -> None:
        """Update the schema in one transaction, once a copy of the old file is on the disk."""
        with database:
            database.execute("BEGIN IMMEDIATE")
            version = self._version(database)  # another window may have just done it
            if 0 < version < VERSION:
                # A connection cannot make a copy while it is in a transaction.
                with closing(sqlite3.connect(self.path, timeout=_LOCK_WAIT)) as reader:
                    _write_copy(reader, Path(f"{self.path}.v{version}"))
            bring_up_to_date(database, version)


def _lacks_header(path: Path) -> bool:
    """SQLite accepts an empty file, and 3.26 takes one full of 0xFF for an endless database."""
    try:
        with path.open("rb") as file:
            return file.read(len(_HEADER)) != _HEADER
    except OSError:  # it is not there yet, or else SQLite will say what is wrong
        return False


def _write_copy(database: sqlite3.Connection, path: Path, only_if_absent: bool = False) -> None:
    with replacing(path, only_if_absent) as file, closing(sqlite3.connect(file.name)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")  # a kill would leave the journal behind
        database.backup(copy)  # VACUUM INTO needs SQLite 3.27, and RHEL 8 has 3.26
