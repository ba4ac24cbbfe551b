from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from tests.checks import (
    DEPTH_80,
    HARDEST_3X3,
    apart,
    assert_solves,
    objects,
    random_puzzle,
    run,
    true_distance,
)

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


def manhattan_on(width):
    def manhattan(tiles, goal):
        assert (type(tiles), type(goal)) == (tuple, tuple)
        return sum(apart(c, goal.index(tile), width) for c, tile in enumerate(tiles) if tile)

    return manhattan


@given(st.integers(2, 4), st.integers(2, 4), st.integers(0, 24), st.integers())
def test_ones_own_manhattan_examines_what_ours_does_but_claims_nothing(width, height, moves, seed):
    start, goal = random_puzzle(width, height, moves, seed)
    ours, own = (
        solver.solve(start, goal, "astar", size=(width, height), heuristic=heuristic)
        for heuristic in ("manhattan", manhattan_on(width))
    )
    assert (own.blank_path, own.by_depth) == (ours.blank_path, ours.by_depth)
    assert (own.shortest, own.lower_bound <= ours.moves) == (False, True)


@given(st.integers(1, 22), st.integers())
def test_a_heuristic_that_jumps_about_but_never_overestimates_finds_the_fewest_moves(moves, seed):
    def erratic(tiles, goal):
        return manhattan_on(3)(tiles, goal) * Random(f"{seed} {tiles}").choice([0, 0.5, 1, 1])

    start, goal = random_puzzle(3, 3, moves, seed)
    solution = solver.solve(start, goal, "astar", heuristic=erratic)
    assert_solves(solution)
    assert solution.moves == true_distance(start, goal, 3)


def test_an_overestimate_gives_a_longer_solution_with_a_true_bound():
    def fivefold(tiles, goal):
        return 5 * manhattan_on(3)(tiles, goal)

    solution = solver.solve(HARDEST_3X3, method="astar", heuristic=fivefold)
    assert_solves(solution)
    assert solution.lower_bound <= 31 < solution.moves


@pytest.mark.parametrize("answer", [None, "3", float("nan"), [1]])
def test_a_heuristic_that_gives_no_number_is_named(answer):
    with pytest.raises(ValueError, match="heuristic must return a number"):
        solver.solve(HARDEST_3X3, method="astar", heuristic=lambda tiles, goal: answer)


def test_a_function_meets_the_limits_and_its_own_errors_come_through():
    with pytest.raises(ZeroDivisionError):
        solver.solve(HARDEST_3X3, method="astar", heuristic=lambda tiles, goal: 1 / 0)
    with pytest.raises(ValueError, match="needs the method astar"):
        solver.solve(HARDEST_3X3, heuristic=manhattan_on(3))
    with pytest.raises(solver.LimitError, match="time limit"):
        solver.solve(DEPTH_80, method="astar", heuristic=lambda tiles, goal: 0, time_limit=0.05)
