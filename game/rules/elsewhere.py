"""A puzzle from elsewhere: another program's, or a toy's, which the player is led through."""

from dataclasses import dataclass
from typing import NamedTuple

from game.rules.game import Game, Mark, Origin
from solver.board import swapped
from solver.tiles.puzzle import TilePuzzle


@dataclass
class Elsewhere(Origin):
    is_replaceable = True

    def retried(self) -> Origin:
        return Origin(picture=self.picture, to_lift=self.to_lift, missing=self.missing)

    def stored_fields(self) -> dict[str, object]:
        return super().stored_fields() | {"elsewhere": True}


class Followed(NamedTuple):
    """A puzzle as the player is led through it."""

    puzzle: TilePuzzle
    to_lift: tuple[int, ...] = ()  # two tiles to swap by hand at its end
    missing: int = 0  # the number that its tiles skip


def game_from_elsewhere(
    puzzle: TilePuzzle, to_lift: tuple[int, ...], missing: int = 0, picture: str = ""
) -> Game:
    return Game(puzzle, Elsewhere(picture=picture, to_lift=to_lift, missing=missing), {Mark.TYPED})


def with_reachable_goal(puzzle: TilePuzzle, to_lift: tuple[int, ...] = ()) -> Followed:
    """If it cannot be solved, its goal has two tiles swapped: those given, or else the last."""
    if puzzle.solvable():
        return Followed(puzzle)
    to_lift = to_lift or (puzzle.size.cells - 2, puzzle.size.cells - 1)
    goal = swapped(puzzle.goal, *map(puzzle.goal.tiles.index, to_lift))
    return Followed(TilePuzzle(puzzle.start, goal), to_lift)
