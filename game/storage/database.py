"""The SQLite file of finished games: opening it, creating it, and bringing it up to date."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from game.storage.disk import DiskThread, NewerError, is_locked
from solver.runtime.files import replacing

T = TypeVar("T")

# Each step makes the next version, the first from nothing. A released step never changes.
MIGRATIONS = (
    (
        """CREATE TABLE IF NOT EXISTS games (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL, finished TEXT NOT NULL,
            width INTEGER NOT NULL, height INTEGER NOT NULL, difficulty TEXT NOT NULL,
            marks TEXT NOT NULL, seconds REAL NOT NULL, moves INTEGER NOT NULL,
            start TEXT NOT NULL, goal TEXT NOT NULL, slides TEXT NOT NULL, UNIQUE (id, finished)
        )""",
    ),
    (
        "ALTER TABLE games ADD mode TEXT NOT NULL DEFAULT 'classic'",
        "ALTER TABLE games ADD dnf INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD splits TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE games ADD daily TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD times TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD boards INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE games ADD session TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD deleted INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX by_day ON games (daily) WHERE daily != ''",
        "DROP INDEX IF EXISTS by_kind",
        """CREATE INDEX by_kind ON games (
            deleted, width, height, difficulty, mode, boards,
            number, marks, seconds, moves, dnf, session
        )""",
    ),
    (
        "ALTER TABLE games ADD level TEXT NOT NULL DEFAULT ''",
        "CREATE INDEX by_level ON games (level) WHERE level != ''",
    ),
)
_LOCK_WAIT = 0.5  # seconds


class Database:
    def __init__(self, disk: DiskThread) -> None:
        self.path = disk.folder / "records.sqlite"
        self._disk = disk

    def run(self, task: Callable[[sqlite3.Connection], T], create: bool = False) -> T:
        """Only a file that SQLite itself finds damaged is set aside. Other errors are raised."""
        if self.path.is_file() and not self.path.stat().st_size:  # ours is never empty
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
                self._apply_steps(empty, 0)
                if not create:
                    return task(empty)
                _write_copy(empty, self.path, only_if_absent=True)
        with closing(sqlite3.connect(self.path, timeout=_LOCK_WAIT)) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            if self._version(database) < len(MIGRATIONS):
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
            self._apply_steps(copy, self._version(copy))
            copy.execute("PRAGMA query_only = ON")  # a write must fail, and be tried again
            return task(copy)

    def _version(self, database: sqlite3.Connection) -> int:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise NewerError(self.path.name)
        return max(int(version), 0)

    def _migrate(self, database: sqlite3.Connection) -> None:
        """In one transaction, after a copy of the old file is safely on the disk."""
        with database:
            database.execute("BEGIN IMMEDIATE")
            version = self._version(database)  # another window may have just done it
            if 0 < version < len(MIGRATIONS):
                # A backup from the connection that holds the write lock would wait for ever.
                with closing(sqlite3.connect(self.path, timeout=_LOCK_WAIT)) as reader:
                    _write_copy(reader, Path(f"{self.path}.v{version}"))
            self._apply_steps(database, version)

    def _apply_steps(self, database: sqlite3.Connection, version: int) -> None:
        for step in MIGRATIONS[version:]:
            for statement in step:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _write_copy(database: sqlite3.Connection, path: Path, only_if_absent: bool = False) -> None:
    """Not every Python has `serialize`, and `backup` needs a file of its own. That is named as a
    partial file, so that it is swept up after a kill."""
    with replacing(path, only_if_absent) as file:
        handle, name = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
        os.close(handle)
        scratch = Path(name)
        try:
            with closing(sqlite3.connect(scratch)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                database.backup(copy)
            with scratch.open("rb") as content:
                shutil.copyfileobj(content, file)
        finally:
            scratch.unlink(missing_ok=True)
