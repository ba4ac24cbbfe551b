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
    length: int  # in that metric
