"""One finished game, as it is stored and as it is exported."""

import csv
import io
import json
from collections.abc import Iterable
from datetime import date, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple, TextIO

import platformdirs

from game.rules.clock import Clock
from game.rules.game import Game
from game.storage import codec
from game.storage.document import DamagedError, Fields, Format, typed
from solver.board import follow
from solver.runtime.files import replacing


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
    mode: str = "classic"
    dnf: int = 0
    splits: str = "[]"
    daily: str = ""
    times: str = ""

    @classmethod
    def of(cls, game: Game) -> "Record":
        fields = codec.encode(game, now=0)  # its clock has stopped
        fields |= {"marks": " ".join(fields["marks"]), "slide_count": game.slide_count}
        fields |= game.puzzle.size._asdict()
        return cls(**{name: fields[name] for name in cls._fields if name in fields})

    @property
    def pace(self) -> float:
        return self.slide_count / self.seconds if self.seconds else 0

    @property
    def when(self) -> str:
        try:
            return datetime.fromisoformat(self.finished).astimezone().strftime("%d %b %Y, %H:%M")
        except (ValueError, OverflowError, OSError):
            return "unknown"

    def unpack(self) -> Game:
        """The game, as far as a review needs it."""
        puzzle = codec.decode_puzzle(self.start, self.goal)
        path = codec.decode_path(self.slides, puzzle.start)
        if len(path) < 2 or follow(puzzle.start, path[1:]) != puzzle.goal:
            raise DamagedError("its moves do not reach the goal")
        times = codec.decode_times(self.times)
        if len(times) not in (0, len(path) - 1):
            raise DamagedError("its times do not match its moves")
        return Game(puzzle, slides=path, times=times, clock=Clock(self.seconds))

    def exported(self) -> Fields:
        fields: Fields = dict(zip(NAMES, self, strict=True))
        fields |= {"dnf": bool(self.dnf), "splits": json.loads(self.splits)}
        fields["tiles_per_second"] = round(self.pace, 2)
        return {name: fields[name] for name in EXPORTED}


NAMES = ["moves" if name == "slide_count" else name for name in Record._fields]
EXPORTED = [*NAMES[:11], "tiles_per_second", *NAMES[11:]]  # version 1's columns keep their places
FORMAT = Format(
    lambda fields: Record(*(typed(fields, *each) for each in Record.__annotations__.items()))
)


def write_csv(records: Iterable[Record], file: TextIO, line_end: str = "\r\n") -> None:
    writer = csv.writer(file, lineterminator=line_end)
    writer.writerow(EXPORTED)
    for record in records:
        values = record.exported().values()
        writer.writerow(json.dumps(v) if isinstance(v, bool | list) else v for v in values)


def export(records: Iterable[Record]) -> Path:
    """Write a new file in the Downloads folder, or the home folder if there is none."""
    downloads = platformdirs.user_downloads_path()
    folder = downloads if downloads.is_dir() else Path.home()
    names = (f"slidewise-{date.today()}{f'-{n}' if n > 1 else ''}.csv" for n in count(1))
    path = next(folder / name for name in names if not (folder / name).exists())
    try:
        with replacing(path) as file:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            write_csv(records, text)
            text.detach()
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror}.") from None
    return path
