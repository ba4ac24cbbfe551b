"""What the game and the solver ask of every kind of puzzle.

A *state* is how a puzzle stands, and a *step* is what its path notes after each move.

| Kind | State | Step |
|---|---|---|
| `TilePuzzle` | A `Board` | The blank's cell, so that a path is the zero-position sequence |
| `TrayPuzzle` | A `Tray` | The `Position` of its pieces |

A step says where a move ends, and not how it went. So a path read backwards undoes its moves.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from solver.board import Size
from solver.errors import InvalidBoardError

State = TypeVar("State")
Step = TypeVar("Step")


@dataclass(frozen=True, slots=True)
class Puzzle(ABC, Generic[State, Step]):
    start: State

    @property
    @abstractmethod
    def size(self) -> Size: ...

    def starting_at(self, state: State) -> Self:
        return replace(self, start=state)

    def checked(self) -> Self:
        """This puzzle. Raises `UnsolvableError` if that can be told without a search."""
        return self

    # Its rules. The game has none of its own.

    @abstractmethod
    def first_step(self) -> Step:
        """The step that a path from the start begins with."""

    @abstractmethod
    def after(self, state: State, steps: Sequence[Step]) -> State:
        """The state after those moves. An illegal one raises `InvalidBoardError`."""

    def continuations(self, state: State, before: Step) -> list[Step]:
        """The steps that would only make longer the move that came to this state from `before`."""
        return []

    @abstractmethod
    def is_solved(self, state: State) -> bool: ...

    @abstractmethod
    def is_solved_along(self, path: Sequence[Step]) -> bool:
        """Whether any move of a legal path from the start reaches the goal."""

    def is_solved_by(self, path: Sequence[Step]) -> bool:
        """Whether a path is legal from the start, and ends at the goal."""
        try:
            return path[0] == self.first_step() and self.is_solved(self.after(self.start, path[1:]))
        except InvalidBoardError:
            return False

    # Its text.

    @abstractmethod
    def written(self) -> str:
        """The start as text that can be pasted back, or empty if there is no such text."""

    @abstractmethod
    def stored_fields(self) -> dict[str, str]:
        """The `start` and the `goal` of a stored game."""

    @abstractmethod
    def with_stored_start(self, start: str) -> Self | None:
        """This puzzle from the `start` of a stored game, or None if that has other pieces."""

    @abstractmethod
    def json_fields(self) -> dict[str, object]:
        """The puzzle as the commands print it in JSON."""

    @abstractmethod
    def directions(self, path: Sequence[Step]) -> str:
        """The moves of a path from the start, as they are stored."""

    @abstractmethod
    def path_of(self, directions: str) -> list[Step]:
        """The path that `directions` wrote. Raises `ValueError` if a move is illegal."""

    def written_path(self, path: Sequence[Step]) -> str:
        """The moves of a path from the start, for a person to read or to paste back."""
        return self.directions(path)


# For code that serves every kind, and so never looks into a state or a step.
AnyPuzzle = Puzzle[Any, Any]
AnyStep = Any
AnyPath = tuple[AnyStep, ...]


def without_backtracks(path: Sequence[Step]) -> tuple[Step, ...]:
    """A path without every move that the next one takes back."""
    kept: list[Step] = []
    for step in path:
        if len(kept) > 1 and kept[-2] == step:
            kept.pop()
        else:
            kept.append(step)
    return tuple(kept)
