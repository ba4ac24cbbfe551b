"""A puzzle from elsewhere: another program's, or a toy's, which the player is led through."""

from dataclasses import dataclass

from game.rules.game import Game, Mark, Origin
from solver.board import swapped
from solver.tiles.puzzle import TilePuzzle


@dataclass
class Elsewhere(Origin):
    is_replaceable = True

    def retried(self) -> Origin:
        return Origin(picture=self.picture, to_lift=self.to_lift)

    def stored_fields(self) -> dict[str, object]:
        return super().stored_fields() | {"elsewhere": True}


def game_from_elsewhere(puzzle: TilePuzzle, to_lift: tuple[int, ...], picture: str = "") -> Game:
    return Game(puzzle, Elsewhere(picture=picture, to_lift=to_lift), {Mark.TYPED})


def with_reachable_goal(puzzle: TilePuzzle) -> tuple[TilePuzzle, tuple[int, ...]]:
    """The puzzle, and the tiles to lift out and swap by hand. If it cannot be solved, its goal has
    its last two tiles swapped."""
    if puzzle.solvable():
        return puzzle, ()
    last_two = puzzle.size.cells - 2, puzzle.size.cells - 1
    goal = swapped(puzzle.goal, *map(puzzle.goal.tiles.index, last_two))
    return TilePuzzle(puzzle.start, goal), last_two
