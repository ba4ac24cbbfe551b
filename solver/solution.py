"""What a solve returns."""

from dataclasses import dataclass, field
from typing import TypedDict


class StepFields(TypedDict):
    """One step of the human method."""

    tiles: list[int]
    moves: int
    text: str
    placed: list[int]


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
    length: int = -1  # in that metric. Left out, it is `moves`.

    def __post_init__(self) -> None:
        if self.length < 0:
            object.__setattr__(self, "length", self.moves)

    def __setstate__(self, state: list[object]) -> None:
        """A pickle from an earlier release lacks the later fields, which take their defaults."""
        later: dict[str, object] = {"finished_by": None, "note": None, "steps": None}
        later |= {"by_depth": [], "metric": "stm", "length": -1}
        for name, value in (later | dict(zip(self.__slots__, state, strict=False))).items():
            object.__setattr__(self, name, value)
        self.__post_init__()
