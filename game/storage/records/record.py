"""One finished game, as it is stored and as it is exported."""

import json
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from game.rules.game import Ending, Game, is_own
from game.rules.modes import MODES
from game.rules.scoring import DNF, Category, splits
from game.storage import codec
from game.storage.json_file import DamagedError, Fields, Format, typed
from game.storage.records.columns import from_columns, packed, to_columns
from solver.language import phrase, tr, written_moment
from solver.tiles.paths import TILES_METRIC, straight_slides
from solver.tiles.puzzle import as_ordinary

NOT_RIGHT = phrase("its mode, its level or its splits are not right")
# Of a game's fields, these are left out of `Record.game`.
_IN_COLUMNS = {"id", "finished", "difficulty", "marks", "seconds", "mode", "dnf", "daily", "level"}
_ONLY_WHILE_PLAYING = {
    "history",
    "moves",
    "paused",
    "line",
    "following",
    "picture",
    "elsewhere",
    "lift",
    "missing",
}


class Record(NamedTuple):
    """The columns that are listed and searched, and the rest of the game beside them."""

    id: str
    finished: str
    width: int
    height: int
    difficulty: str
    marks: str
    seconds: float
    total_moves: int  # the column `moves`
    mode: str
    dnf: int
    splits: str
    daily: str
    boards: int
    session: str
    level: str
    game: str  # JSON, of the fields that `codec` gives

    @classmethod
    def of(cls, game: Game, sitting: str = "") -> "Record":
        fields = codec.encode(game, now=0)  # its clock has stopped
        category = game.category
        rest = fields.keys() - _IN_COLUMNS - _ONLY_WHILE_PLAYING
        return cls(
            id=fields["id"],
            finished=fields["finished"],
            width=category.width,
            height=category.height,
            difficulty=fields["difficulty"],
            marks=" ".join(fields["marks"]),
            seconds=fields["seconds"],
            total_moves=game.run.moves + game.history.total_moves,
            mode=fields["mode"],
            dnf=int(fields["dnf"]),
            splits=json.dumps(list(splits_of(game, "rows").values())),
            daily=fields["daily"],
            boards=category.boards,
            session=sitting,
            level=fields["level"],
            game=packed({name: fields[name] for name in rest}),
        )

    @property
    def start(self) -> str:
        """The start as text. For a run, the start of every board."""
        return to_columns(json.loads(self.game))["start"]

    @property
    def goal(self) -> str:
        return to_columns(json.loads(self.game))["goal"]

    @property
    def directions(self) -> str:
        """The directions of the game's full path. For a run, those on every board."""
        return to_columns(json.loads(self.game))["slides"]

    @property
    def category(self) -> Category:
        own = is_own(self.marks.split(), self.difficulty, self.mode)
        return Category(self.width, self.height, self.difficulty, self.mode, self.boards, own)

    @property
    def score(self) -> float:
        """The seconds or moves that the game counts as in an average, or DNF."""
        return DNF if self.dnf else float(self[NAMES.index(MODES[self.mode].scored_by)])

    def length(self, metric: str) -> int:
        return self.total_moves if metric == TILES_METRIC else slides_in(self.game)

    @property
    def pace(self) -> float:
        return self.total_moves / self.seconds if self.seconds else 0

    @property
    def timestamp(self) -> float:
        """When it was finished, or 0 if that is damaged."""
        try:
            return datetime.fromisoformat(self.finished).timestamp()
        except (ValueError, OverflowError, OSError):
            return 0

    @property
    def when(self) -> str:
        try:
            return written_moment(datetime.fromisoformat(self.finished).astimezone())
        except (ValueError, OverflowError, OSError):
            return tr("unknown")

    def unpack(self) -> Game:
        """The game, checked by replaying it. Raises `ValueError` if it does not hold together."""
        try:
            fields = json.loads(self.game) | {name: getattr(self, name) for name in _IN_COLUMNS}
            fields["marks"] = self.marks.split()
            fields["dnf"] = bool(self.dnf)
            fields["history"] = fields["slides"]
            game = codec.decode(fields)
        except (LookupError, TypeError) as error:
            raise DamagedError(tr(NOT_RIGHT)) from error
        total_moves = game.run.moves + game.history.total_moves
        if not total_moves or (total_moves, game.category) != (self.total_moves, self.category):
            raise DamagedError(tr("its figures do not match its moves"))
        return game

    def exported(self) -> Fields:
        fields: Fields = dict(zip(NAMES, self, strict=True))
        fields |= to_columns(json.loads(self.game))
        fields["dnf"] = bool(self.dnf)
        fields["splits"] = json.loads(self.splits)
        fields["tiles_per_second"] = round(self.pace, 2)
        return {name: fields[name] for name in EXPORTED}


NAMES = ["moves" if name == "total_moves" else name for name in Record._fields]
EXPORTED_BY_1 = [*NAMES[:8], "start", "goal", "slides"]  # by version 1. They keep their places.
EXPORTED = [
    *EXPORTED_BY_1,
    *("tiles_per_second", "mode", "dnf", "splits", "daily", "times", "boards", "session"),
]


def slides_in(game: str) -> int:
    """The number of straight slides in a game, given its column `game`."""
    return len(straight_slides(to_columns(json.loads(game))["slides"]))


def _decode(fields: Fields) -> Record:
    return Record(*(typed(fields, *field) for field in Record.__annotations__.items()))


def _to_version_3(second: Fields) -> Fields:
    game = from_columns(second, json.loads(second["splits"]))
    return second | {"total_moves": second["slide_count"], "game": packed(game)}


# Of the file that holds a record until the database has taken it.
FORMAT = Format(_decode, [lambda first: first | {"level": ""}, _to_version_3])


def splits_of(game: Game, by: str) -> dict[str, float]:
    """A run's seconds for each board that was solved, or a single board's for each stage."""
    if names := game.mode.split_names([puzzle.size for puzzle in game.puzzles]):
        ends = [0, *(leg.ended for leg in game.run.legs)]
        if not game.ended(Ending.DNF):
            ends.append(game.clock.banked)
        spans = zip(names, pairwise(ends), strict=False)
        return {name: round(end - begun, 3) for name, (begun, end) in spans}
    puzzle = as_ordinary(game.puzzle)
    if game.ended(Ending.DNF) or not (game.history.times and puzzle):
        return {}
    # A blind game's clock runs on after its last move, until the player ends it.
    times = [*game.history.times[:-1], round(1000 * game.clock.banked)]
    return splits(puzzle, game.history.full_path, times, by)
