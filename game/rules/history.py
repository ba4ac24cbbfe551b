"""The moves made on one puzzle, with undo and redo."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from solver.puzzle import AnyPuzzle, AnyStep


@dataclass
class History:
    puzzle: AnyPuzzle
    path: list[AnyStep]  # the undo history. It goes on past `moves` when there is a redo.
    full_path: list[AnyStep]  # every step that was made, undos included
    moves: int = 0
    times: list[int] = field(default_factory=list)  # the clock at each move, in milliseconds
    state: Any = field(init=False)  # after `moves` moves

    def __post_init__(self) -> None:
        self.state = self.puzzle.after(self.puzzle.start, self.made[1:])

    @classmethod
    def empty(cls, puzzle: AnyPuzzle) -> "History":
        first = puzzle.first_step()
        return cls(puzzle, [first], [first])

    @property
    def made(self) -> list[AnyStep]:
        """The path as far as the present state."""
        return self.path[: self.moves + 1]

    @property
    def total_moves(self) -> int:
        return len(self.full_path) - 1

    @property
    def can_redo(self) -> bool:
        return self.moves + 1 < len(self.path)

    def puzzle_after(self, moves: int) -> AnyPuzzle:
        """What was left to solve after that many moves."""
        return self.puzzle.starting_at(
            self.puzzle.after(self.puzzle.start, self.path[1 : moves + 1])
        )

    def make_moves(self, steps: Sequence[AnyStep], milliseconds: int) -> None:
        """Make new moves, which replace any redo."""
        self.path = [*self.made, *steps]
        self.go_to(len(self.path) - 1, milliseconds)

    def is_continued_by(self, step: AnyStep) -> bool:
        """Whether that step only makes the last move longer."""
        return self.moves > 0 and step in self.puzzle.continuations(self.state, self.made[-2])

    def continue_to(self, step: AnyStep, milliseconds: int) -> None:
        """Make the last move end at that step instead. One that ends where it began was no move."""
        self.go_to(self.moves - 1, milliseconds)
        self.make_moves([] if step == self.made[-1] else [step], milliseconds)

    def go_to(self, moves: int, milliseconds: int) -> None:
        """Undo or redo, as far as that many moves."""
        steps = steps_between(self.path, self.moves, moves)
        self.state = self.puzzle.after(self.state, steps)
        self.moves = moves
        if len(self.times) == self.total_moves:  # a game from version 1 has none
            self.times += [max([milliseconds, *self.times[-1:]])] * len(steps)
        self.full_path += steps


def steps_between(path: Sequence[AnyStep], old: int, new: int) -> Sequence[AnyStep]:
    """The steps that lead from one place on a path to another, forwards or back."""
    return path[old + 1 : new + 1] if new > old else path[new:old][::-1]
