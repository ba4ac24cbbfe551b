"""The records as CSV: exporting them, and importing them again."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, count, islice, zip_longest
from pathlib import Path
from typing import TextIO

from game.storage.disk import cause_of
from game.storage.json_file import DamagedError
from game.storage.records.record import EXPORTED, EXPORTED_BY_1, Record
from game.storage.records.records import Records
from game.storage.records.rows import Row, read_flag, read_game
from solver.language import tr
from solver.notation.printed import HEADER_WITHIN
from solver.runtime.files import replacing

_LONGEST_FIELD = 10_000_000
_SEPARATORS = ",;\t|"


@dataclass
class Contents:
    """What an export holds."""

    games: list[Record] = field(default_factory=list)
    deleted_dailies: list[Record] = field(default_factory=list)  # the streak still counts them
    levels: list[Record] = field(default_factory=list)


def stored_contents(records: Records) -> Contents:
    """All that an export would hold. It waits for the database, so call it in a task."""
    parts = records.everything(), records.deleted_dailies(), records.levels()
    return Contents(*(part.result() for part in parts))


def write_csv(contents: Contents, file: TextIO, line_end: str = "\r\n") -> None:
    """Write an export. The columns `level` and `deleted` are there only if a row needs them."""
    columns = [*EXPORTED, "level"] if contents.levels else [*EXPORTED]
    if contents.deleted_dailies:
        columns.append("deleted")
    writer = csv.DictWriter(file, columns, lineterminator=line_end)
    writer.writeheader()
    writer.writerows(map(_cells, contents.games))
    writer.writerows(_cells(record) | {"level": record.level} for record in contents.levels)
    writer.writerows(_cells(record) | {"deleted": 1} for record in contents.deleted_dailies)


def _cells(record: Record) -> dict[str, object]:
    return {
        name: json.dumps(value) if isinstance(value, bool | list) else value
        for name, value in record.exported().items()
    }


def export(contents: Contents, folder: Path) -> Path:
    """Write a new file, beside any that were exported before."""
    names = (f"slidewise-{date.today()}{f'-{n}' if n > 1 else ''}.csv" for n in count(1))
    path = next(folder / name for name in names if not (folder / name).exists())
    try:
        with replacing(path) as file:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            write_csv(contents, text)
            text.detach()
    except OSError as error:
        raise OSError(
            tr("Cannot write {path}: {cause}.", path=path, cause=error.strerror)
        ) from None
    return path


def read_csv(
    path: Path, progress: Callable[[float], object] = lambda fraction: None
) -> tuple[Contents, list[str]]:
    """The games of an export that pass their checks, and a sentence on each row that does not."""
    contents = Contents()
    problems = []
    try:
        for line, row in _rows(path, progress):
            try:
                if read_flag(row, "deleted"):
                    contents.deleted_dailies.append(read_game(row))
                else:
                    (contents.levels if row.get("level") else contents.games).append(read_game(row))
            except ValueError as error:
                problems.append(
                    tr("Line {line}: {cause}.", line=line, cause=str(error).rstrip("."))
                )
    except (OSError, csv.Error) as error:
        raise DamagedError(
            tr("Cannot read {path}: {cause}.", path=path, cause=cause_of(error))
        ) from None
    return contents, problems


def _rows(path: Path, progress: Callable[[float], object]) -> Iterator[tuple[int, Row]]:
    """Each row that is not empty, with the number of its line."""
    csv.field_size_limit(_LONGEST_FIELD)
    size = max(path.stat().st_size, 1)
    with path.open("rb") as file:
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace", newline="")
        top = list(islice(text, HEADER_WITHIN))
        skipped = next((n for n, line in enumerate(top) if "difficulty" in line.lower()), 0)
        try:
            separator = csv.Sniffer().sniff(top[skipped][:1000], _SEPARATORS).delimiter
        except (IndexError, csv.Error):
            raise DamagedError(
                tr(
                    "{name} is not a CSV file of games. If it is a spreadsheet, save it as CSV.",
                    name=path.name,
                )
            ) from None
        lines = csv.reader(chain(top[skipped:], text), delimiter=separator, skipinitialspace=True)
        names = [name.strip().lower() for name in next(lines)]
        if missing := [name for name in EXPORTED_BY_1 if name not in names]:
            raise DamagedError(
                tr(
                    "{name} is not as Slidewise exported it: it has no column {missing}.",
                    name=path.name,
                    missing=missing[0],
                )
            )
        for line in lines:
            progress(file.tell() / size)
            cells = [cell.strip() for cell in line]
            if any(cells):  # Excel may leave out the empty cells at a row's end
                yield skipped + lines.line_num, dict(zip_longest(names, cells, fillvalue=""))
