"""Finished games, in SQLite: it writes atomically and lets several windows share one file."""

import sqlite3
from array import array
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from game.rules.game import Game
from game.rules.scoring import TREND_GAMES, Standing, average_of, rolling_averages
from game.storage import codec
from game.storage.disk import DiskThread
from game.storage.document import VERSION, DamagedError, NewerError
from solver.board import Size, follow
from solver.puzzle import Puzzle

T = TypeVar("T")

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL, finished TEXT NOT NULL,
    width INTEGER NOT NULL, height INTEGER NOT NULL, difficulty TEXT NOT NULL, marks TEXT NOT NULL,
    seconds REAL NOT NULL, moves INTEGER NOT NULL,
    start TEXT NOT NULL, goal TEXT NOT NULL, slides TEXT NOT NULL, UNIQUE (id, finished)
);
CREATE INDEX IF NOT EXISTS by_kind
    ON games (width, height, difficulty, number, marks, seconds, moves);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_KIND = "FROM games WHERE width = ? AND height = ? AND difficulty = ?"
_BESTS = f"SELECT min(seconds), min(moves), max(moves / seconds) {_KIND} AND marks = ''"


class Record(NamedTuple):
    id: str
    finished: str
    width: int
    height: int
    difficulty: str
    marks: str
    seconds: float
    slide_count: int  # the column `moves`, which counts undos too
    start: str
    goal: str
    slides: str

    @classmethod
    def of(cls, game: Game) -> "Record":
        fields = codec.encode(game, now=0)  # its clock has stopped
        fields |= {"marks": " ".join(fields["marks"]), "slide_count": game.slide_count}
        fields |= game.puzzle.size._asdict()
        return cls(*(fields[name] for name in cls._fields))

    @classmethod
    def from_row(cls, row: tuple[Any, ...]) -> "Record":
        """SQLite notices damage to its own structure, but not to the values."""
        record = cls(*row)
        if (
            not all(map(isinstance, row, cls.__annotations__.values()))
            or not 0 <= record.seconds < 1e9
        ):
            raise DamagedError("a game's fields are not of their types")
        return record

    @property
    def pace(self) -> float:
        return self.slide_count / self.seconds if self.seconds else 0

    @property
    def when(self) -> str:
        try:
            return datetime.fromisoformat(self.finished).astimezone().strftime("%d %b %Y, %H:%M")
        except (ValueError, OverflowError, OSError):
            return "unknown"

    def unpack(self) -> tuple[Puzzle, list[int]]:
        """The puzzle, and the blank path of every slide."""
        puzzle = codec.decode_puzzle(self.start, self.goal)
        path = codec.decode_path(self.slides, puzzle.start)
        if len(path) < 2 or follow(puzzle.start, path[1:]) != puzzle.goal:
            raise DamagedError("its moves do not reach the goal")
        return puzzle, path


NAMES = ["moves" if name == "slide_count" else name for name in Record._fields]
COLUMNS = ", ".join(NAMES)


class Records:
    def __init__(self, disk: DiskThread) -> None:
        self._disk, self._path = disk, disk.folder / "records.sqlite"
        self._unsaved: list[Record] = []

    def add(self, record: Record) -> Future[list[str]]:
        """Store a game, once however often it is given, and name the bests that it beats."""

        def insert(database: sqlite3.Connection) -> list[str]:
            kind = record.width, record.height, record.difficulty
            time, moves, _ = database.execute(_BESTS, kind).fetchone()
            blanks = ", ".join("?" * len(record))
            with database:
                database.executemany(
                    f"INSERT OR IGNORE INTO games ({COLUMNS}) VALUES ({blanks})", self._unsaved
                )
            self._unsaved.clear()
            if record.marks or time is None:
                return []
            beaten = {
                "best time": record.seconds < time,
                "fewest moves": record.slide_count < moves,
            }
            return [name for name, better in beaten.items() if better]

        def task() -> list[str]:
            self._unsaved.append(record)  # one that fails is tried again with the next
            return self._using(insert, [], create=True)

        return self._disk.do(task)

    def standing(self, size: Size, difficulty: str) -> Future[Standing]:
        def query(database: sqlite3.Connection) -> Standing:
            kind = (*size, difficulty)
            (games,) = database.execute(f"SELECT count(*) {_KIND}", kind).fetchone()
            time, moves, pace = database.execute(_BESTS, kind).fetchone()
            rows = database.execute(f"SELECT seconds {_KIND} AND marks = '' ORDER BY number", kind)
            times = array("d", chain.from_iterable(rows))
            averages = average_of(times, 5), average_of(times, 12)
            trend = times[-TREND_GAMES:]
            return Standing(
                games, time, moves, pace, *averages, trend, list(rolling_averages(trend, 5))
            )

        return self._disk.do(lambda: self._using(query, Standing()))

    def history(self, size: Size, difficulty: str, skip: int, most: int) -> Future[list[Record]]:
        """Newest first."""
        page = f"SELECT number {_KIND} ORDER BY number DESC LIMIT ? OFFSET ?"
        sql = f"SELECT {COLUMNS} FROM games WHERE number IN ({page}) ORDER BY number DESC"

        def query(database: sqlite3.Connection) -> list[Record]:
            return [
                Record.from_row(row)
                for row in database.execute(sql, (*size, difficulty, most, skip))
            ]

        return self._disk.do(lambda: self._using(query, []))

    def everything(self) -> Future[list[Record]]:
        def query(database: sqlite3.Connection) -> list[Record]:
            rows = database.execute(f"SELECT {COLUMNS} FROM games ORDER BY number")
            return [Record.from_row(row) for row in rows]

        return self._disk.do(lambda: self._using(query, []))

    def _using(
        self, task: Callable[[sqlite3.Connection], T], nothing: T, create: bool = False
    ) -> T:
        """The task's result, or `nothing` with the player told why."""
        try:
            for _ in range(2):
                if not (create or self._path.exists()):
                    break
                try:
                    return self._connected(task)
                except DamagedError:
                    self._disk.set_aside(self._path)
        except NewerError:
            self._disk.leave_newer(self._path)
        except (OSError, sqlite3.Error) as error:
            self._disk.cannot_write(getattr(error, "strerror", None) or str(error))
        return nothing

    def _connected(self, task: Callable[[sqlite3.Connection], T]) -> T:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=4)) as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise NewerError
                if version < VERSION:
                    database.executescript(_SCHEMA)
                return task(database)
        except TypeError as error:  # text where a number should be
            raise DamagedError from error
        except sqlite3.DatabaseError as error:
            # The plain error code is what a missing table or column gives.
            damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in damage:
                raise DamagedError from error
            raise
