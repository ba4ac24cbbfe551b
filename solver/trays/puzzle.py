"""A tray as a puzzle. Its step is the position of its pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from solver.board import Size
from solver.errors import InvalidBoardError
from solver.language import tr
from solver.puzzle import Puzzle
from solver.trays import moves
from solver.trays.rules import ANY_DISTANCE, Position, Rules, rules_of
from solver.trays.text import fields_of, from_line, one_line
from solver.trays.tray import Tray


@dataclass(frozen=True, slots=True)
class TrayPuzzle(Puzzle[Tray, Position]):
    """The tray holds its own goal, as the homes of its pieces."""

    metric: str = ANY_DISTANCE  # what a search counts, and so how far one step of its path goes

    @property
    def size(self) -> Size:
        return self.start.size

    @property
    def rules(self) -> Rules:
        return rules_of(self.start)

    def playable(self) -> Self:
        if not self.start.gaps:
            raise InvalidBoardError(tr("This tray has no gap, so nothing can move."))
        return self

    def first_step(self) -> Position:
        return moves.position_of(self.start)

    def after(self, tray: Tray, positions: Sequence[Position]) -> Tray:
        return moves.after_moves(tray, moves.moves_along(tray, positions))

    def continuations(self, tray: Tray, before: Position) -> list[Position]:
        back = moves.move_to(tray, before)
        return [move.position for move in moves.moves_of(tray, back.piece).values()] if back else []

    def is_solved(self, tray: Tray) -> bool:
        return moves.is_solved(tray)

    def is_solved_along(self, path: Sequence[Position]) -> bool:
        return any(map(self.rules.is_solved, path[1:]))

    def written(self) -> str:
        return one_line(self.start)

    def stored_fields(self) -> dict[str, str]:
        return {"start": self.written(), "goal": ""}

    def with_stored_start(self, start: str) -> Self | None:
        tray = from_line(start)
        return self.starting_at(tray) if tray.has_pieces_of(self.start) else None

    def json_fields(self) -> dict[str, object]:
        return fields_of(self.start)

    def directions(self, path: Sequence[Position]) -> str:
        return " ".join(map(str, moves.moves_along(self.start, path[1:])))

    def path_of(self, directions: str) -> list[Position]:
        return [self.first_step(), *moves.read_moves(self.start, directions)]
