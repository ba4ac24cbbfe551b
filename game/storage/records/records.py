"""Finished games. They have a thread of their own, since another program can lock their database.

Each win is first written to a small file, which stays until the database has taken it.
"""

import sqlite3
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path
from sqlite3 import Connection
from statistics import mean
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from game.rules.daily import DailyResult
from game.rules.game import BROUGHT, SOLVED_FOR_YOU, most_stars
from game.rules.modes import MODES
from game.rules.scoring import DNF, SPANS, Category, best_average, latest_average
from game.storage.disk import DiskThread, NewerError, cause_of
from game.storage.json_file import JsonFile
from game.storage.records.database import Database
from game.storage.records.record import FORMAT, NAMES, Record, slides_in, splits_of
from solver.errors import StoppedError, UnavailableError
from solver.language import plural, tr
from solver.tiles.paths import TILES_METRIC

T = TypeVar("T")
P = ParamSpec("P")

COLUMNS = ", ".join(NAMES)
# SQLite notices damage to its own structure, but not to the values. Text sorts above any number.
_TIMED = "seconds BETWEEN 0 AND 1e9 AND moves BETWEEN 0 AND 1e9"
_TYPES = {str: "text", int: "integer", float: "real"}
_UNDAMAGED = " AND ".join(
    [
        _TIMED,
        *(
            f"typeof({name}) = '{_TYPES[python_type]}'"
            for name, python_type in zip(NAMES, Record.__annotations__.values(), strict=True)
        ),
        "json_valid(splits)",
        "json_valid(game)",
    ]
)
_BROUGHT = " OR ".join(f"instr(marks, '{mark}')" for mark in sorted(BROUGHT))
_OWN = f"(difficulty = 'random' AND mode = 'classic' AND ({_BROUGHT}))"  # as `is_own` has it
# Placeholders have names, since Python 3.12.0 to 3.12.3 warn of numbered ones.
_CATEGORY = (
    "FROM games WHERE deleted = 0 AND width = :width AND height = :height "
    f"AND difficulty = :difficulty AND mode = :mode AND boards = :boards AND {_OWN} = :own "
    f"AND {_TIMED}"
)
_CATEGORY_TYPES = (int, int, str, str, int, int)  # any other is damage
_IN_SITTING = "(:session IS NULL OR session = :session)"
_RANKED = f"{_CATEGORY} AND {_IN_SITTING} AND marks = ''"
_BESTS = f"SELECT min(seconds), max(moves / seconds) {_RANKED} AND NOT dnf"
_INSERT = (
    f"INSERT OR IGNORE INTO games ({COLUMNS}, deleted) "
    f"VALUES ({', '.join(f':{name}' for name in Record._fields)}, :deleted)"
)


class Standing(NamedTuple):
    games: int = 0  # marked ones included
    best_time: float | None = None
    fewest: int | None = None  # moves or slides
    best_pace: float | None = None  # tiles a second
    latest: Sequence[float] = ()  # as many scores as the longest average needs, oldest first


def _query(
    method: Callable[Concatenate["Records", Connection, P], T],
) -> Callable[Concatenate["Records", P], Future[T]]:
    """The method runs in the database's thread, which gives it the connection."""

    def ask(self: "Records", /, *values: P.args, **named: P.kwargs) -> Future[T]:
        return self._read(lambda database: method(self, database, *values, **named))

    return ask


class Records:
    def __init__(self, files: DiskThread) -> None:
        self._files = files
        self._folder = files.folder / "unrecorded"
        self._disk = DiskThread(files.folder, files.notices)
        self._database = Database(self._disk)
        self._waiting: dict[Path, Record] = {}
        self._disk.do(self._find_waiting)
        self._disk.write("records", self._store_waiting)

    def add(self, record: Record, metric: str = TILES_METRIC) -> Future[list[str] | None]:
        """Store a game, once however often it is given, and name the bests that it beats."""
        path = self._folder / f"{record.id}.json"
        self._files.write(path, partial(self._file(path).write, record._asdict()))
        self._disk.do(lambda: self._waiting.update({path: record}))
        return self._disk.write("records", partial(self._store_waiting, metric))

    def merge(
        self, records: Sequence[Record], deleted: Sequence[Record] = ()
    ) -> Future[list[Record]]:
        """Add games from elsewhere, each in its place by date, and give the `records` that were
        new. A game that is here already stays as it is, deleted or not."""
        return self._read(partial(_merge, records, deleted), create=True)

    def delete(self, record: Record, deleted: bool = True) -> None:
        """Mark a game deleted. Its row stays, for Undo and so that no import brings it back."""

        def update(database: Connection) -> None:
            with database:
                database.execute("UPDATE games SET deleted = ? WHERE id = ?", (deleted, record.id))

        self._disk.write(record.id, partial(self._database.run, update))

    @_query
    def categories(self, database: Connection) -> list[Category]:
        """The categories that have been played, the latest first."""
        columns = ", ".join([*Category._fields[:-1], _OWN])
        sql = f"SELECT {columns} FROM games WHERE deleted = 0 GROUP BY {columns}"
        categories = (
            Category(*row) for row in database.execute(f"{sql} ORDER BY max(number) DESC")
        )
        return [
            category
            for category in categories
            if category.mode in MODES and tuple(map(type, category)) == _CATEGORY_TYPES
        ]

    @_query
    def solved(self, database: Connection) -> int:
        """How many puzzles of any kind the player has solved, and not the solver."""
        unaided = " AND ".join(f"NOT instr(marks, '{mark}')" for mark in sorted(SOLVED_FOR_YOU))
        sql = f"SELECT count(*) FROM games WHERE deleted = 0 AND NOT dnf AND {unaided}"
        return int(database.execute(sql).fetchone()[0])

    @_query
    def sittings(self, database: Connection, category: Category) -> list[str]:
        sql = f"SELECT DISTINCT CAST(session AS TEXT) {_CATEGORY} ORDER BY 1 DESC"
        return [name for (name,) in database.execute(sql, _values(category))]

    @_query
    def standing(
        self,
        database: Connection,
        category: Category,
        sitting: str | None = None,
        metric: str = TILES_METRIC,
    ) -> Standing:
        values = _values(category, sitting)
        (games,) = database.execute(
            f"SELECT count(*) {_CATEGORY} AND {_IN_SITTING}", values
        ).fetchone()
        time, pace = database.execute(_BESTS, values).fetchone()
        fewest = _fewest(database, category, sitting, metric)
        return Standing(games, time, fewest, pace, _scores(database, category, sitting, max(SPANS)))

    @_query
    def best_averages(
        self, database: Connection, category: Category, sitting: str | None
    ) -> dict[int, float | None]:
        """The best average of each span. It reads every game, so it is no part of the standing."""
        scores = _scores(database, category, sitting)
        return {span: best_average(scores, span) for span in SPANS}

    @_query
    def history(
        self,
        database: Connection,
        category: Category,
        skip: int,
        most: int,
        sitting: str | None = None,
    ) -> list[Record]:
        """One page of a category's games, the newest first."""
        sql = (
            f"SELECT {COLUMNS} {_CATEGORY} AND {_IN_SITTING} AND {_UNDAMAGED} ORDER BY number DESC"
        )
        values = _values(category, sitting, most=most, skip=skip)
        return _records(database, f"{sql} LIMIT :most OFFSET :skip", **values)

    @_query
    def latest_ranked(
        self, database: Connection, category: Category, sitting: str | None
    ) -> list[Record]:
        """As many ranked games as the longest average needs, the newest first."""
        sql = f"SELECT {COLUMNS} {_RANKED} AND {_UNDAMAGED} ORDER BY number DESC LIMIT :most"
        return _records(database, sql, **_values(category, sitting, most=max(SPANS)))

    @_query
    def usual_splits(
        self, database: Connection, category: Category, by: str, but: str
    ) -> dict[str, float]:
        """The mean of each stage over the latest 50 ranked games, leaving out one id."""
        sql = f"SELECT {COLUMNS} {_RANKED} AND NOT dnf AND id != :but AND {_UNDAMAGED}"
        values = _values(category, but=but)
        seconds: dict[str, list[float]] = {}
        for record in _records(database, f"{sql} ORDER BY number DESC LIMIT 50", **values):
            with suppress(ValueError):
                for name, taken in splits_of(record.unpack(), by).items():
                    seconds.setdefault(name, []).append(taken)
        return {name: mean(each) for name, each in seconds.items()}

    @_query
    def everything(self, database: Connection) -> list[Record]:
        """Every game but the levels, oldest first, with any still waiting for the database."""
        self._report_skipped(database)
        sql = f"SELECT {COLUMNS} FROM games WHERE deleted = 0 AND {_UNDAMAGED} ORDER BY +number"
        found = dict.fromkeys([*_records(database, sql), *self._waiting.values()])
        return [record for record in found if not record.level]

    @_query
    def levels(self, database: Connection) -> list[Record]:
        """Every level that has been finished, as often as it has been."""
        sql = f"SELECT {COLUMNS} FROM games WHERE level != '' AND {_UNDAMAGED} ORDER BY +number"
        found = dict.fromkeys([*_records(database, sql), *self._waiting.values()])
        return [record for record in found if record.level]

    @_query
    def deleted_dailies(self, database: Connection) -> list[Record]:
        sql = f"SELECT {COLUMNS} FROM games WHERE daily != '' AND deleted AND {_UNDAMAGED}"
        return _records(database, f"{sql} ORDER BY +number")

    @_query
    def dailies(self, database: Connection, levels: bool = False) -> dict[date, DailyResult]:
        """The first time that the player solved each day's 4×4, or its level, and not the solver.
        A deleted game still counts."""
        sql = f"SELECT {COLUMNS} FROM games WHERE daily != '' AND {_UNDAMAGED} ORDER BY +number"
        results: dict[date, DailyResult] = {}
        for record in [*_records(database, sql), *self._waiting.values()]:
            marks = set(record.marks.split())
            on_time = record.finished[:10] <= record.daily  # it is earlier after flying west
            if bool(record.level) == levels and not (marks & SOLVED_FOR_YOU or record.dnf):
                with suppress(ValueError):
                    day = date.fromisoformat(record.daily)
                    most = most_stars(marks)
                    result = DailyResult(day, record.total_moves, record.seconds, most, on_time)
                    results.setdefault(day, result)
        return results

    def _report_skipped(self, database: Connection) -> None:
        sql = f"SELECT count(*) FROM games WHERE NOT ({_UNDAMAGED})"
        if skipped := database.execute(sql).fetchone()[0]:
            self._disk.notices.warn_once(
                plural(
                    "Skipped {n} game in records.sqlite with a damaged value. The others are all "
                    "here.",
                    "Skipped {n} games in records.sqlite with a damaged value. The others are "
                    "all here.",
                    skipped,
                )
            )

    report_skipped = _query(_report_skipped)

    def close(self) -> None:
        self._disk.close()

    def _file(self, path: Path) -> JsonFile[Record]:
        return JsonFile(self._disk, path, FORMAT)

    def _find_waiting(self) -> None:
        found = ((path, self._file(path).read()) for path in self._folder.glob("*.json"))
        readable = [(path, record) for path, record in found if record]
        self._waiting.update(sorted(readable, key=lambda item: item[1].finished))

    def _store_waiting(self, metric: str = TILES_METRIC) -> list[str]:
        def insert(database: Connection) -> list[str]:
            waiting = list(self._waiting.values())
            if not waiting:
                return []
            bests = _beaten(database, waiting[-1], metric)
            with database:
                _insert(database, waiting)
            return bests

        bests = self._database.run(insert, create=bool(self._waiting))
        while self._waiting:
            path, _ = self._waiting.popitem()
            self._files.write(path, partial(path.unlink, missing_ok=True))
        return bests

    def _read(self, query: Callable[[Connection], T], create: bool = False) -> Future[T]:
        def task() -> T:
            if self._disk.closing:
                raise StoppedError
            try:
                return self._database.run(query, create)
            except NewerError as error:
                raise UnavailableError(str(error)) from error
            except (OSError, sqlite3.Error) as error:
                raise UnavailableError(
                    tr("Cannot read your records just now ({cause}).", cause=cause_of(error))
                ) from error

        return self._disk.do(task)


def _insert(database: Connection, records: Sequence[Record], deleted: bool = False) -> list[Record]:
    """A game is known by its id and its moves. Its time of finishing can be written many ways."""
    sql = f"SELECT {COLUMNS} FROM games WHERE id = :id AND {_UNDAMAGED}"
    added = []
    for record in records:
        same_id = _records(database, sql, id=record.id)
        is_new = all(stored.directions != record.directions for stored in same_id)
        if is_new and database.execute(_INSERT, record._asdict() | {"deleted": deleted}).rowcount:
            added.append(record)
    return added


def _merge(
    records: Sequence[Record], deleted: Sequence[Record], database: Connection
) -> list[Record]:
    with database:
        added = _insert(database, records)
        if _insert(database, deleted, deleted=True) or added:
            every = f"{COLUMNS}, deleted"
            by_date = f"SELECT {every} FROM games ORDER BY julianday(finished), number"
            database.execute(f"CREATE TEMP TABLE sorted AS {by_date}")
            database.execute("DELETE FROM games")
            database.execute(f"INSERT INTO games ({every}) SELECT * FROM sorted ORDER BY rowid")
    return added


def _values(category: Category, sitting: str | None = None, **others: object) -> dict[str, object]:
    return {**category._asdict(), "session": sitting, **others}


def _records(database: Connection, sql: str, **values: object) -> list[Record]:
    return [Record(*row) for row in database.execute(sql, values)]


def _scores(
    database: Connection, category: Category, sitting: str | None, most: int = -1
) -> "array[float]":
    score = MODES[category.mode].scored_by
    sql = f"SELECT CASE WHEN dnf THEN 9e999 ELSE {score} END {_RANKED} ORDER BY number DESC"
    rows = database.execute(f"{sql} LIMIT :most", _values(category, sitting, most=most))
    return array("d", chain.from_iterable(rows))[::-1]


def _fewest(
    database: Connection, category: Category, sitting: str | None, metric: str
) -> int | None:
    values = _values(category, sitting)
    if metric == TILES_METRIC:
        sql = f"SELECT min(moves) {_RANKED} AND NOT dnf"
        fewest: int | None = database.execute(sql, values).fetchone()[0]
        return fewest
    games = database.execute(f"SELECT game {_RANKED} AND NOT dnf AND {_UNDAMAGED}", values)
    return min((slides_in(game) for (game,) in games), default=None)


def _is_best_average(before: Sequence[float], latest: Sequence[float], span: int) -> bool:
    """Whether the latest average beats all before it. The first does, unless it is a DNF."""
    best = best_average(before, span)
    average = latest_average(latest, span)
    return average is not None and average < (DNF if best is None else best)


def _beaten(database: Connection, record: Record, metric: str) -> list[str]:
    if record.marks or record.daily or record.mode not in MODES:
        return []
    time, _ = database.execute(_BESTS, _values(record.category)).fetchone()
    beaten = {}
    if time is not None and not record.dnf:
        beaten[tr("New best time!")] = (
            record.seconds < time and MODES[record.mode].scored_by == "seconds"
        )
        fewest = _fewest(database, record.category, None, metric)
        name = tr("New fewest moves!") if metric == TILES_METRIC else tr("New fewest slides!")
        beaten[name] = fewest is not None and record.length(metric) < fewest
    scores = _scores(database, record.category, None)
    latest = [*scores[-max(SPANS) :], record.score]
    spans = [str(span) for span in SPANS if _is_best_average(scores, latest, span)]
    beaten[tr("New best average of {spans}!", spans=tr(" and ").join(spans))] = bool(spans)
    return [name for name, better in beaten.items() if better]
