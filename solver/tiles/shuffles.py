"""New boards: uniformly random, or a walk away from the goal."""

from random import Random

from solver.board import Board, follow, neighbours, swapped
from solver.tiles.puzzle import TilePuzzle


def shuffled(goal: Board, random: Random) -> Board:
    """Any solvable board but the goal, each as likely as the next."""
    while True:
        board = Board(goal.width, goal.height, tuple(random.sample(goal.tiles, len(goal.tiles))))
        if not TilePuzzle(board, goal).solvable():
            # Swapping tiles 1 and 2 pairs each unsolvable board with exactly one solvable one.
            board = swapped(board, board.tiles.index(1), board.tiles.index(2))
        if board != goal:
            return board


def walked(goal: Board, moves: int, random: Random) -> Board:
    """The goal after that many random moves, none taking back the one before."""
    path = [goal.blank, goal.blank]
    beside = neighbours(goal.size)
    for _ in range(moves):
        path.append(random.choice([cell for cell in beside[path[-1]] if cell != path[-2]]))
    return follow(goal, path[2:])
