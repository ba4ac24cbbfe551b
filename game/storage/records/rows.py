"""One row of an export as a game, however a spreadsheet has rewritten its cells.

Where a cell can be read in two ways, the rest of the game settles which is meant.
"""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta

from dateutil import parser

from game.rules.daily import daily_game
from game.rules.game import DAILY, Game, Mark
from game.rules.levels import level_of_the_day
from game.storage.records.columns import from_columns, packed
from game.storage.records.record import NOT_RIGHT, Record
from solver.language import tr

Row = Mapping[str, str]

_DEFAULTS = {  # for the columns that version 1 did not export
    "mode": "classic",
    "dnf": "0",
    "splits": "[]",
    "daily": "",
    "times": "",
    "boards": "1",
    "session": "",
    "level": "",
}
_TRUTHS = {"true": True, "false": False}
_DATE_ORDERS = ((False, False), (True, False), (False, True))  # day first, and year first
_DAY_ZERO = date(1899, 12, 30)  # a spreadsheet counts its days from here
# dateutil takes UTC+09:00 for nine hours behind, as POSIX does.
_NAME_BEFORE_OFFSET = re.compile(r"(:\d\d[\d.]* ?(?:[AP]M)?+) *[A-Z]{1,5} *(?=[+-]\d)", re.I)
_ZONES = {"JST": 9 * 3600}  # most other names stand for more than one zone
_ROUNDING = 0.002  # seconds
_PAUSE_SLACK = 0.1  # seconds: after a sleep the clock goes back to the start of the last frame


class CellError(ValueError):
    def __init__(self, row: Row, name: str) -> None:
        super().__init__(tr("{name} cannot be {cell!r}", name=name, cell=row[name][:40]))


def read_game(given: Row) -> Record:
    """The game as it was exported. Raises `ValueError` if the row does not hold together."""
    row = {**_DEFAULTS, **given}
    record = Record(
        id=row["id"],
        finished=_moment(row, "finished"),
        width=_whole(row, "width"),
        height=_whole(row, "height"),
        difficulty=row["difficulty"],
        marks=row["marks"],
        seconds=_number(row, "seconds"),
        total_moves=_whole(row, "moves"),
        mode=row["mode"],
        dnf=int(_dnf(given)),
        splits=json.dumps(_splits(row)),
        daily="",
        boards=_whole(row, "boards"),
        session=row["session"] and _moment(row, "session"),
        level=row["level"],
        game=_game(row),
    )
    game = record.unpack()
    if not game.marks <= set(record.marks.split()):
        raise ValueError(tr("it has a custom goal, and is not marked so"))
    parsed = Record.of(game)  # so that no text is kept that has not been understood
    return parsed._replace(
        seconds=_seconds(row, record, game),
        daily=_daily(row, game),
        splits=record.splits,
        session=record.session,
    )


def _game(row: Row) -> str:
    columns = {**row, "times": _times(row)}
    splits = _splits(row)
    try:
        return packed(from_columns(columns, splits))
    except ValueError as error:
        raise ValueError(tr(NOT_RIGHT)) from error


def read_flag(row: Row, name: str) -> bool:
    """A cell as true or false. An empty or missing cell is false."""
    if not (word := row.get(name, "").lower()):
        return False
    if word in _TRUTHS:
        return _TRUTHS[word]
    if _whole(row, name) not in (0, 1):
        raise CellError(row, name)
    return bool(_whole(row, name))


def _dnf(row: Row) -> bool:
    """A spreadsheet writes true and false in its own language, such as WAHR and FALSCH. Then the
    splits tell, since a timed game lacks one only if it was not finished."""
    try:
        return read_flag(row, "dnf")
    except CellError:
        if not row.keys() >= {"splits", "boards", "times"}:
            raise
    boards = _whole(row, "boards")
    return len(_splits(row)) < boards and (boards > 1 or bool(row["times"]))


def _number(row: Row, name: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(row[name].replace(",", "."))):
            return number
    raise CellError(row, name)


def _whole(row: Row, name: str) -> int:
    if not (number := _number(row, name)).is_integer():
        raise CellError(row, name)
    return int(number)


def _splits(row: Row) -> list[float]:
    with suppress(ValueError, TypeError, OverflowError, RecursionError):
        splits = json.loads(row["splits"])
        if isinstance(splits, list) and all(map(math.isfinite, splits)):
            return list(map(float, splits))
    raise CellError(row, "splits")


def _times(row: Row) -> str:
    """A spreadsheet takes the time of a single move for a number."""
    single = len(row["times"].split()) == 1 and ";" not in row["times"]
    return str(_whole(row, "times")) if single else row["times"]


def _seconds(row: Row, record: Record, game: Game) -> float:
    """Where a point marks thousands, a spreadsheet takes 2.417 for 2417."""
    splits = _splits(row)
    last_move = max(game.history.times, default=0) / 1000

    def fits(seconds: float) -> bool:
        if seconds < max(last_move, sum(splits)) - _PAUSE_SLACK:
            return False
        if splits and not record.dnf:
            return abs(seconds - sum(splits)) < _ROUNDING
        try:
            pace = _number(row, "tiles_per_second")
        except (KeyError, CellError):  # a spreadsheet may have made a date of it
            return True
        return round(record._replace(seconds=seconds).pace, 2) == pace

    if fits(record.seconds):
        return record.seconds
    if record.seconds.is_integer() and fits(record.seconds / 1000):
        return record.seconds / 1000
    raise ValueError(tr("its seconds do not match its times, its splits or its tiles a second"))


def _daily(row: Row, game: Game) -> str:
    """Of the dates that the cell can mean, the one whose puzzle this is."""
    if not row["daily"]:
        if game.origin.difficulty == DAILY:
            raise ValueError(tr("it is a daily puzzle with no date"))
        return ""
    assert game.outcome
    if not (days := _days(row, game.outcome.at)):
        raise CellError(row, "daily")
    for day in days:
        daily = daily_game(day)
        if row["level"] == level_of_the_day(day).id and Mark.SEEDED in game.marks:
            return day.isoformat()
        if (daily.puzzle, daily.category) == (game.puzzle, game.category):
            return day.isoformat()
    raise ValueError(tr("it is not the daily puzzle of {day}", day=row["daily"][:40]))


def _days(row: Row, finished: datetime) -> set[date]:
    days = {moment.date() for moment in _readings(row["daily"], finished, fuzzy=True)}
    with suppress(CellError, OverflowError):
        days.add(_DAY_ZERO + timedelta(_whole(row, "daily")))
    return days


def _moment(row: Row, name: str) -> str:
    """A cell's time, as a game writes it. One with no zone is taken to be this computer's."""
    try:
        moments = {datetime.fromisoformat(row[name])}
    except ValueError:
        # A missing part of the date is taken from the default, so that two defaults disagree.
        defaults = datetime(2000, 1, 1), datetime(2004, 3, 3)
        moments = {moment for default in defaults for moment in _readings(row[name], default)}
    if len(moments) > 1:
        raise ValueError(
            tr(
                "{name} is {cell!r}, which can mean more than one date",
                name=name,
                cell=row[name][:40],
            )
        )
    with suppress(KeyError, ValueError, OverflowError, OSError):
        moment = moments.pop()
        return (moment if moment.tzinfo else moment.astimezone()).isoformat()
    raise CellError(row, name)


def _readings(text: str, default: datetime, fuzzy: bool = False) -> set[datetime]:
    """The dates that a text can mean, in each order. No country writes a year and then its day."""
    readings = set()
    text = _NAME_BEFORE_OFFSET.sub(r"\1 ", text)
    orders = [(False, True)] if re.match(r"\d{4}", text) else _DATE_ORDERS
    for day_first, year_first in orders:
        with suppress(ValueError, ArithmeticError):
            order = parser.parserinfo(day_first, year_first)
            readings.add(parser.parse(text, order, default=default, fuzzy=fuzzy, tzinfos=_zone))
    return readings


def _zone(name: str | None, offset: int | None) -> int | None:
    """Seconds ahead of UTC. dateutil would drop a name that it does not know."""
    if name is None or offset is not None:
        return offset
    if name in time.tzname:
        return None
    if name not in _ZONES:
        raise ValueError(name)
    return _ZONES[name]
