import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from tests.checks import HARDEST_3X3, assert_solves, objects, random_puzzle, run, true_distance

HEURISTICS = ("misplaced", "manhattan", "conflicts")


@given(st.integers(2, 5), st.integers(2, 4), st.integers(0, 18), st.integers())
def test_every_heuristic_finds_a_shortest_solution(width, height, moves, seed):
    start, goal = random_puzzle(width, height, moves, seed)
    for heuristic in HEURISTICS:
        solution = solver.solve(start, goal, "astar", size=(width, height), heuristic=heuristic)
        assert (solution.moves, solution.shortest) == (true_distance(start, goal, width), True)
        assert sum(solution.by_depth) == solution.expanded
        assert_solves(solution)


def test_a_better_heuristic_examines_fewer_boards():
    words = "solve", HARDEST_3X3, "--json", "--method", "astar", "--heuristic"
    answers = [objects(run(*words, heuristic))[0] for heuristic in HEURISTICS]
    assert [answer["moves"] for answer in answers] == [31] * 3
    assert answers[0]["expanded"] > answers[1]["expanded"] > answers[2]["expanded"]


def test_a_heuristic_is_only_for_astar():
    assert run("solve", HARDEST_3X3, "--heuristic", "conflicts").returncode == 2
    with pytest.raises(ValueError, match="no heuristic 'euclid'"):
        solver.solve(HARDEST_3X3, method="astar", heuristic="euclid")
