"""Where a finished game's moves and time went, beside what the human method would have needed."""

from dataclasses import dataclass
from itertools import pairwise

from game.rules.game import Game
from game.rules.stages import seconds_between, stage_ends
from solver.board import Board, follow
from solver.methods.human import Group, plan_for, settled_cells, steps


@dataclass
class Stage:
    name: str
    lesson: str  # the one that practises it
    moves: int = 0
    seconds: float | None = None  # a game from version 1 has no times
    method_moves: int = 0


def stages_of(game: Game) -> list[Stage]:
    goal, board = game.puzzle.goal, game.puzzle.start
    groups, stages, settled = plan_for(goal).groups, dict[str, Stage](), 0
    ends = stage_ends(game.puzzle, game.slides, (group.cells for group in groups))
    for group, (first, last) in zip(groups, pairwise([0, *ends]), strict=True):
        name, lesson = _kind(group)
        stage, settled = stages.setdefault(name, Stage(name, lesson)), settled + len(group.cells)
        stage.moves += last - first
        if game.times:
            stage.seconds = (stage.seconds or 0) + seconds_between(game.times, first, last)
        stage.method_moves += _method_moves(board, goal, settled)
        board = follow(board, game.slides[first + 1 : last + 1])
    return list(stages.values())


def weakest(stages: list[Stage]) -> Stage | None:
    """The one that took the most moves beyond the method's, if any did."""
    worst = max(stages, key=lambda stage: stage.moves - stage.method_moves)
    return worst if worst.moves > worst.method_moves else None


def _kind(group: Group) -> tuple[str, str]:
    if len(group.cells) == 1:
        return "First tiles of rows", "first-tiles"
    if len(group.cells) == 3:
        return "The last three tiles", "final-turn"
    if abs(group.inward) == 1:
        return "The last two rows", "last-rows"
    return "Last two of rows", "last-two"


def _method_moves(board: Board, goal: Board, settled: int) -> int:
    """From the player's own board, so that both had the same task."""
    moves, way = 0, steps(board, goal)
    while len(settled_cells(board, goal)) < settled and (taken := next(way, None)):
        step, board = taken
        moves += len(step.path) - 1
    return moves
