"""The table of finished games, as the steps that lead to each version of it."""

import json
import sqlite3
from collections.abc import Callable, Sequence

from game.storage.records import columns

_KEPT_BY_4 = (
    "number, id, finished, width, height, difficulty, marks, seconds, moves, "
    "mode, dnf, splits, daily, boards, session, level, deleted"
)


def _fill_in_games(database: sqlite3.Connection) -> None:
    """A row that is damaged gets no game, and is then skipped like any other damaged row."""
    for row in database.execute(f"SELECT number, splits, {', '.join(columns.NAMES)} FROM old"):
        number, splits, *texts = row
        try:
            named = dict(zip(columns.NAMES, texts, strict=True))
            game = columns.packed(columns.from_columns(named, json.loads(splits)))
        except (ValueError, TypeError):
            continue
        database.execute("UPDATE games SET game = ? WHERE number = ?", (game, number))


# Each step makes the next version, the first from nothing. A released step never changes.
_STEPS: Sequence[Sequence[str | Callable[[sqlite3.Connection], None]]] = (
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
    (
        "ALTER TABLE games RENAME TO old",
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL, finished TEXT NOT NULL,
            width INTEGER NOT NULL, height INTEGER NOT NULL, difficulty TEXT NOT NULL,
            marks TEXT NOT NULL, seconds REAL NOT NULL, moves INTEGER NOT NULL,
            mode TEXT NOT NULL, dnf INTEGER NOT NULL, splits TEXT NOT NULL, daily TEXT NOT NULL,
            boards INTEGER NOT NULL, session TEXT NOT NULL, level TEXT NOT NULL,
            deleted INTEGER NOT NULL DEFAULT 0, game TEXT NOT NULL DEFAULT '', UNIQUE (id, finished)
        )""",
        f"INSERT INTO games ({_KEPT_BY_4}) SELECT {_KEPT_BY_4} FROM old",
        _fill_in_games,
        "DROP TABLE old",
        "CREATE INDEX by_day ON games (daily) WHERE daily != ''",
        "CREATE INDEX by_level ON games (level) WHERE level != ''",
        """CREATE INDEX by_category ON games (
            deleted, width, height, difficulty, mode, boards,
            number, marks, seconds, moves, dnf, session
        )""",
    ),
)
VERSION = len(_STEPS)


def bring_up_to_date(database: sqlite3.Connection, version: int) -> None:
    for step in _STEPS[version:]:
        for change in step:
            if isinstance(change, str):
                database.execute(change)
            else:
                change(database)
    database.execute(f"PRAGMA user_version = {VERSION}")
