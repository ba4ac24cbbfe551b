"""One finished game, as it is stored and as it is exported."""

import json
from datetime import datetime
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.rules.game import Ending, Game
from game.rules.modes import MODES
from game.rules.scoring import DNF, Category, splits
from game.storage import codec
from game.storage.json_file import DamagedError, Fields, Format, typed
from solver.language import tr, written_moment
from solver.puzzle.paths import straight_slides


class Record(NamedTuple):
    id: str
    finished: str
    width: int
    height: int
    difficulty: str
    marks: str
    seconds: float
    total_moves: int  # the column `moves`, which counts undos too
    start: str
    goal: str
    slides: str
    mode: str = "classic"
    dnf: int = 0
    splits: str = "[]"
    daily: str = ""
    times: str = ""
    boards: int = 1
    session: str = ""
    level: str = ""

    @classmethod
    def of(cls, game: Game, sitting: str = "") -> "Record":
        fields = codec.encode(game, now=0)  # its clock has stopped
        last = [fields["start"], fields["goal"], fields["slides"]]
        legs = [
            *(leg[:3] for leg in fields["legs"]),
            last,
            *([*up, ""] for up in fields["upcoming"]),
        ]
        starts, goals, slides = (";".join(column) for column in zip(*legs, strict=True))
        fields |= game.category._asdict() | {
            "marks": " ".join(fields["marks"]),
            "total_moves": game.run.moves + game.history.total_moves,
            "start": starts,
            "goal": goals,
            "slides": slides,
            "times": ";".join([*(leg[4] for leg in fields["legs"]), fields["times"]]).lstrip(";"),
            "dnf": int(game.ended(Ending.DNF)),
            "splits": json.dumps(list(splits_of(game, "rows").values())),
            "session": sitting,
        }
        return cls(**{name: fields[name] for name in cls._fields})

    @property
    def category(self) -> Category:
        return Category(self.width, self.height, self.difficulty, self.mode, self.boards)

    @property
    def score(self) -> float:
        """What its averages are of."""
        return DNF if self.dnf else float(self[NAMES.index(MODES[self.mode].scored_by)])

    def count(self, straight: bool) -> int:
        return len(straight_slides(self.slides)) if straight else self.total_moves

    @property
    def pace(self) -> float:
        return self.total_moves / self.seconds if self.seconds else 0

    @property
    def when(self) -> str:
        try:
            return written_moment(datetime.fromisoformat(self.finished).astimezone())
        except (ValueError, OverflowError, OSError):
            return tr("unknown")

    def unpack(self) -> Game:
        """The game, checked by replaying it. Raises `ValueError` if it does not hold together."""
        columns = (text.split(";") for text in (self.start, self.goal, self.slides))
        boards = list(zip(*columns, strict=True))
        played = max(number for number, board in enumerate(boards) if board[2] or not number)
        start, goal, slides = boards[played]
        times = [""] * played + self.times.split(";")  # an older run has only its last board's
        if self.dnf and played < self.times.count(";"):  # it was left between two boards
            times.pop()
        try:
            ends = list(accumulate(json.loads(self.splits)))
            fields = self._asdict() | {
                "start": start,
                "goal": goal,
                "history": slides,
                "slides": slides,
                "moves": len(slides),
                "marks": self.marks.split(),
                "dnf": bool(self.dnf),
                "paused": False,
                "times": times[-1],
                "legs": [[*boards[k], ends[k], times[k - played - 1]] for k in range(played)],
                "upcoming": [board[:2] for board in boards[played + 1 :]],
            }
            game = codec.decode(codec.ADDED_IN_2 | fields)
        except (LookupError, TypeError) as error:
            raise DamagedError(tr("its mode, its level or its splits are not right")) from error
        if not (
            game.run.moves + len(slides) == self.total_moves > 0 and game.category == self.category
        ):
            raise DamagedError(tr("its figures do not match its moves"))
        return game

    def exported(self) -> Fields:
        fields: Fields = dict(zip(NAMES, self, strict=True))
        fields |= {"dnf": bool(self.dnf), "splits": json.loads(self.splits)}
        fields["tiles_per_second"] = round(self.pace, 2)
        return {name: fields[name] for name in EXPORTED}


NAMES = ["moves" if name == "total_moves" else name for name in Record._fields]
# Version 1's columns keep their places. Only an export with levels has that column.
EXPORTED = [*NAMES[:11], "tiles_per_second", *NAMES[11:-1]]
FORMAT = Format(
    lambda fields: Record(*(typed(fields, *each) for each in Record.__annotations__.items())),
    [lambda first: first | {"level": ""}],
)


def splits_of(game: Game, by: str) -> dict[str, float]:
    """A run's seconds for each board that was solved, or a single board's for each stage."""
    if names := game.mode.split_names([puzzle.size for puzzle in game.puzzles]):
        ends = [0, *(leg.ended for leg in game.run.legs)]
        if not game.ended(Ending.DNF):
            ends.append(game.clock.banked)
        spans = zip(names, pairwise(ends), strict=False)
        return {name: round(end - begun, 3) for name, (begun, end) in spans}
    if game.ended(Ending.DNF) or not game.history.times:
        return {}
    # A blind game's clock runs on after its last slide, until the player ends it.
    times = [*game.history.times[:-1], round(1000 * game.clock.banked)]
    return splits(game.puzzle, game.history.full_path, times, by)
