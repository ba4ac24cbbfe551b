"""The moves made on one board."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from solver.board import Board
from solver.tiles.puzzle import TilePuzzle


@dataclass
class History:
    puzzle: TilePuzzle
    path: list[int]  # the undo history. It goes on past `moves` when there is a redo.
    full_path: list[int]  # everywhere that the blank has been, undos included
    moves: int = 0
    times: list[int] = field(default_factory=list)  # the clock at each move, in milliseconds
    board: Board = field(init=False)

    def __post_init__(self) -> None:
        self.board = self.puzzle.after(self.puzzle.start, self.made[1:])

    @classmethod
    def empty(cls, puzzle: TilePuzzle) -> "History":
        first = puzzle.step_at(puzzle.start)
        return cls(puzzle, [first], [first])

    @property
    def made(self) -> list[int]:
        """The path as far as the present board."""
        return self.path[: self.moves + 1]

    @property
    def total_moves(self) -> int:
        return len(self.full_path) - 1

    @property
    def can_redo(self) -> bool:
        return self.moves + 1 < len(self.path)

    def puzzle_after(self, moves: int) -> TilePuzzle:
        """What was left to solve then."""
        return self.puzzle.starting_at(
            self.puzzle.after(self.puzzle.start, self.path[1 : moves + 1])
        )

    def make_moves(self, cells: Sequence[int], milliseconds: int) -> None:
        """Moves that are new, and so replace any redo."""
        self.path = [*self.made, *cells]
        self.go_to(len(self.path) - 1, milliseconds)

    def is_continued_by(self, step: int) -> bool:
        """Whether going there only makes the last move longer."""
        return self.moves > 0 and step in self.puzzle.continuations(self.board, self.made[-2])

    def continue_to(self, step: int, milliseconds: int) -> None:
        """The last move ends there instead. One that ends where it began was no move."""
        self.go_to(self.moves - 1, milliseconds)
        self.make_moves([] if step == self.made[-1] else [step], milliseconds)

    def go_to(self, moves: int, milliseconds: int) -> None:
        """Undo or redo, as far as that many moves."""
        if moves < self.moves:
            cells = self.path[moves : self.moves][::-1]
        else:
            cells = self.path[self.moves + 1 : moves + 1]
        self.board = self.puzzle.after(self.board, cells)
        self.moves = moves
        if len(self.times) == self.total_moves:  # a game from version 1 has none
            self.times += [max([milliseconds, *self.times[-1:]])] * len(cells)
        self.full_path += cells
