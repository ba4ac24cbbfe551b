"""What a solve returns: an `Answer` within the program, and a solution to its users."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from solver.puzzle import AnyPath, AnyPuzzle


class StepFields(TypedDict):
    """One step of the human method."""

    tiles: list[int]
    moves: int
    text: str
    placed: list[int]


class Answer(NamedTuple):
    """A solution of any kind of puzzle, which has been checked by replaying it."""

    puzzle: AnyPuzzle
    path: AnyPath  # for tiles, the zero-position sequence
    method: str
    metric: str
    length: int  # in that metric
    shortest: bool
    lower_bound: int
    by_depth: list[int]  # how many boards were examined at each
    seconds: float
    finished_by: str | None  # the method that this one handed over to
    note: str | None  # on what kept it from the shortest
    steps: list[StepFields] | None

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    @property
    def expanded(self) -> int:
        return sum(self.by_depth)

    @property
    def directions(self) -> str:
        return self.puzzle.directions(self.path)


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution:
    """The fields of the JSON output. docs/solving.md describes each one."""

    width: int
    height: int
    start: list[int]
    goal: list[int]
    method: str
    moves: int
    blank_path: list[int]
    directions: str
    shortest: bool
    lower_bound: int
    expanded: int
    seconds: float
    finished_by: str | None = None
    note: str | None = None
    steps: list[StepFields] | None = None
    by_depth: list[int] = field(default_factory=list)
    metric: str = "stm"
    length: int  # in that metric


@dataclass(frozen=True, slots=True, kw_only=True)
class TraySolution:
    """The fields of a tray's JSON output. docs/trays.md describes each one."""

    tray: str
    goal: str
    rails: bool
    faces: str | None
    moves: int
    shortest: bool
    expanded: int
    seconds: float
    path: list[list[str]]  # each move's piece and directions
    metric: str
    length: int  # in that metric
    lower_bound: int
    note: str | None = None
