"""Finished games. They have a thread of their own, since another program can lock their database.

Each win is first written to a small file, which stays until the database has taken it.
"""

import sqlite3
from array import array
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from game.rules.daily import DailyResult
from game.rules.game import HELP, SOLVED_FOR_YOU
from game.rules.scoring import TREND_GAMES, Standing, average_of, rolling_averages
from game.storage.database import Database
from game.storage.disk import DiskThread, NewerError, cause_of
from game.storage.document import Document
from game.storage.record import FORMAT, NAMES, Record
from solver.board import Size
from solver.errors import StoppedError, UnavailableError
from solver.wording import count

T = TypeVar("T")

COLUMNS = ", ".join(NAMES)
# SQLite notices damage to its own structure, but not to the values. Text sorts above any number.
_TIMED = "seconds BETWEEN 0 AND 1e9 AND moves BETWEEN 0 AND 1e9"
_TYPES = {str: "text", int: "integer", float: "real"}
_SOUND = " AND ".join(
    [
        _TIMED,
        *(
            f"typeof({name}) = '{_TYPES[kind]}'"
            for name, kind in zip(NAMES, Record.__annotations__.values(), strict=True)
        ),
        "json_valid(splits)",
    ]
)
_KIND = "FROM games WHERE width = ? AND height = ? AND difficulty = ? AND mode = 'classic'"
_RANKED = f"{_KIND} AND marks = '' AND {_TIMED}"
_BESTS = f"SELECT min(seconds), min(moves), max(moves / seconds) {_RANKED}"


class Records:
    def __init__(self, files: DiskThread) -> None:
        self._files, self._folder = files, files.folder / "unrecorded"
        self._disk = DiskThread(files.folder, files.notices)
        self._database = Database(self._disk)
        self._waiting: dict[Path, Record] = {}
        self._disk.do(self._find_waiting)
        self._disk.write("records", self._store_waiting)

    def add(self, record: Record) -> Future[list[str] | None]:
        """Store a game, once however often it is given, and name the bests that it beats."""
        path = self._folder / f"{record.id}.json"
        self._files.write(path, partial(self._document(path).write, record._asdict()))
        self._disk.do(lambda: self._waiting.update({path: record}))
        return self._disk.write("records", self._store_waiting)

    def standing(self, size: Size, difficulty: str) -> Future[Standing]:
        def query(database: sqlite3.Connection) -> Standing:
            kind = (*size, difficulty)
            (games,) = database.execute(f"SELECT count(*) {_KIND} AND {_TIMED}", kind).fetchone()
            time, moves, pace = database.execute(_BESTS, kind).fetchone()
            rows = database.execute(f"SELECT seconds {_RANKED} ORDER BY number", kind)
            times = array("d", chain.from_iterable(rows))
            averages = average_of(times, 5), average_of(times, 12)
            trend = times[-TREND_GAMES:]
            return Standing(
                games, time, moves, pace, *averages, trend, list(rolling_averages(trend, 5))
            )

        return self._read(query)

    def history(self, size: Size, difficulty: str, skip: int, most: int) -> Future[list[Record]]:
        """Newest first."""
        sql = f"SELECT {COLUMNS} {_KIND} AND {_SOUND} ORDER BY number DESC LIMIT ? OFFSET ?"
        return self._read(lambda db: _records(db, sql, *size, difficulty, most, skip))

    def everything(self) -> Future[list[Record]]:
        """Oldest first, with any that are still waiting for the database."""

        def query(database: sqlite3.Connection) -> list[Record]:
            sql = f"SELECT {COLUMNS} FROM games WHERE {_SOUND} ORDER BY number"
            return list(dict.fromkeys([*_records(database, sql), *self._waiting.values()]))

        self.report_skipped()
        return self._read(query)

    def dailies(self) -> Future[dict[date, DailyResult]]:
        """The first time that the player solved each day's puzzle, and not the solver."""

        def query(database: sqlite3.Connection) -> dict[date, DailyResult]:
            sql = f"SELECT {COLUMNS} FROM games WHERE daily != '' AND {_SOUND} ORDER BY +number"
            results: dict[date, DailyResult] = {}
            for record in [*_records(database, sql), *self._waiting.values()]:
                marks, on_time = set(record.marks.split()), record.finished[:10] == record.daily
                if not marks & SOLVED_FOR_YOU:
                    with suppress(ValueError):
                        day, helped = date.fromisoformat(record.daily), bool(marks & HELP)
                        result = DailyResult(
                            day, record.slide_count, record.seconds, helped, on_time
                        )
                        results.setdefault(day, result)
            return results

        return self._read(query)

    def report_skipped(self) -> None:
        def query(database: sqlite3.Connection) -> None:
            sql = f"SELECT count(*) FROM games WHERE NOT ({_SOUND})"
            if skipped := database.execute(sql).fetchone()[0]:
                self._disk.notices.warn_once(
                    f"Skipped {count(skipped, 'game')} in records.sqlite with a damaged value. "
                    "The others are all here."
                )

        self._read(query)

    def close(self) -> None:
        self._disk.close()

    def _document(self, path: Path) -> Document[Record]:
        return Document(self._disk, path, FORMAT)

    def _find_waiting(self) -> None:
        found = ((path, self._document(path).read()) for path in self._folder.glob("*.json"))
        readable = [(path, record) for path, record in found if record]
        self._waiting.update(sorted(readable, key=lambda item: item[1].finished))

    def _store_waiting(self) -> list[str]:
        def insert(database: sqlite3.Connection) -> list[str]:
            bests, blanks = [], ", ".join("?" * len(NAMES))
            with database:
                for record in self._waiting.values():
                    bests = _beaten(database, record)
                    sql = f"INSERT OR IGNORE INTO games ({COLUMNS}) VALUES ({blanks})"
                    database.execute(sql, record)
            return bests

        bests = self._database.run(insert, create=bool(self._waiting))
        while self._waiting:
            path, _ = self._waiting.popitem()
            self._files.write(path, partial(path.unlink, missing_ok=True))
        return bests

    def _read(self, query: Callable[[sqlite3.Connection], T]) -> Future[T]:
        def task() -> T:
            if self._disk.closing:
                raise StoppedError
            try:
                return self._database.run(query)
            except NewerError as error:
                raise UnavailableError(str(error)) from error
            except (OSError, sqlite3.Error) as error:
                raise UnavailableError(
                    f"Cannot read your records just now ({cause_of(error)})."
                ) from error

        return self._disk.do(task)


def _records(database: sqlite3.Connection, sql: str, *values: object) -> list[Record]:
    return [Record(*row) for row in database.execute(sql, values)]


def _beaten(database: sqlite3.Connection, record: Record) -> list[str]:
    kind = record.width, record.height, record.difficulty
    time, moves, _ = database.execute(_BESTS, kind).fetchone()
    if record.marks or record.daily or time is None:
        return []
    beaten = {"best time": record.seconds < time, "fewest moves": record.slide_count < moves}
    return [name for name, better in beaten.items() if better]
