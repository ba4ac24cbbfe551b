from random import Random

import pytest

from game.coaching.review import Review
from solver import solve
from solver.board import Size, follow, neighbours
from solver.puzzle import Puzzle
from solver.puzzle.goals import preset
from tests.checks import true_distance


@pytest.mark.parametrize("side", [3, 4, 6])
def test_a_review_finds_each_distance_and_each_wasted_move(side):
    goal, random = preset(Size(side, side)), Random(side)
    path = [goal.blank]
    for _ in range(30):
        path.append(random.choice(neighbours(goal.size)[path[-1]]))
    start, slides = follow(goal, path[1:]), path[::-1]
    review = Review(Puzzle(start, goal), slides)
    review.run()
    boards = [follow(start, slides[1 : step + 1]) for step in range(31)]
    assert review.distances == [true_distance(board.tiles, goal.tiles, side) for board in boards]
    assert 2 * len(review.wasted) == 30 - solve(start).moves > 0
