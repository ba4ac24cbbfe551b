from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver.board import Size
from solver.engines import Request
from solver.notation import read_puzzle
from solver.runner import quick_result, run
from solver.runtime.progress import Progress
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled
from tests.checks import DEPTH_80, assert_solves, random_puzzle, true_distance


@pytest.mark.parametrize("size", [Size(2, 2), Size(3, 2), Size(2, 4), Size(3, 3)])
def test_an_answer_and_its_counts_do_not_depend_on_earlier_solves(size):
    random = Random(0)
    for _ in range(20):
        goal = shuffled(preset(size), random)
        puzzle, kept, fresh = TilePuzzle(shuffled(goal, random), goal), Progress(), Progress()
        path = run(Request(puzzle, many=True), progress=kept).path
        assert path == run(Request(puzzle, "plain"), progress=fresh).path
        assert kept.by_depth == fresh.by_depth


@given(st.sampled_from([(5, 2), (2, 5)]), st.integers(1, 40), st.integers())
def test_the_search_from_both_ends_is_exact(size, moves, seed):
    start, goal = random_puzzle(*size, moves, seed)
    solution = solver.solve(start, goal, size=size)
    assert (solution.moves, solution.shortest) == (true_distance(start, goal, size[0]), True)
    assert_solves(solution)


def test_both_ends_examine_far_fewer_boards_than_one():
    board = shuffled(preset(Size(5, 2)), Random(0))
    both, one = solver.solve(board), solver.solve(board, method="plain")
    assert both.moves == one.moves
    assert 5 * both.expanded < one.expanded


def test_the_fallback_is_no_longer_than_the_human_method():
    result = quick_result(read_puzzle(DEPTH_80))
    assert 80 <= len(result.path) - 1 <= solver.solve(DEPTH_80, method="human").moves
    assert result.steps is None
