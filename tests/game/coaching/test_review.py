from random import Random

import pytest

from game.coaching.review import Review
from solver import solve
from solver.board import Size, follow, neighbours
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from tests.checks import true_distance


@pytest.mark.parametrize("side", [3, 4, 6])
def test_a_review_finds_each_distance_and_each_wasted_move(side):
    goal, random = preset(Size(side, side)), Random(side)
    path = [goal.blank]
    for _ in range(30):
        path.append(random.choice(neighbours(goal.size)[path[-1]]))
    start, slides = follow(goal, path[1:]), path[::-1]
    review = Review(TilePuzzle(start, goal), slides)
    review.run()
    boards = [follow(start, slides[1 : step + 1]) for step in range(31)]
    assert review.distances == [true_distance(board.tiles, goal.tiles, side) for board in boards]
    assert sum(detour.cost for detour in review.detours) == 30 - solve(start).moves > 0


def test_a_very_long_game_is_outlined_first_and_then_measured_in_full():
    goal, random = preset(Size(3, 2)), Random(1)
    path = [goal.blank]
    for _ in range(5000):
        path.append(random.choice(neighbours(goal.size)[path[-1]]))
    review = Review(TilePuzzle(follow(goal, path[1:]), goal), path[::-1])
    review.run()
    assert (len(review.charted) <= 202, review.charted[-1], all(review.proved)) == (True, 0, True)
    first, last, _ = review.best_run
    assert review.distances[first] - review.distances[last] == last - first > 3
