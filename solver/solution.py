"""What a solve returns."""

from dataclasses import dataclass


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
