import pickle
import subprocess
import sys
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver import Board
from solver.board import Size, follow
from solver.methods import human
from solver.puzzle import without_backtracks
from solver.tiles.goals import PRESETS, preset
from solver.tiles.shuffles import shuffled
from tests.checks import KORF_1, ROOT, assert_solves, examples, objects, random_puzzle, run


def shuffles(side, count):
    goal, random = preset(Size(side, side)), Random(side)
    return [shuffled(goal, random) for _ in range(count)]


@examples(120)
@given(st.integers(2, 7), st.integers(2, 7), st.integers(), st.sampled_from([0, 1, 2, 3, None]))
def test_any_board_reaches_any_goal_and_placed_tiles_stay_put(width, height, seed, corner):
    corners = [0, width - 1, width * (height - 1), width * height - 1]
    blank = None if corner is None else corners[corner]
    goal = Board(width, height, random_puzzle(width, height, 0, seed, blank)[1])
    board = shuffled(goal, Random(seed))
    solution = solver.solve(board, goal, "human")
    assert_solves(solution)
    assert bool(solution.note) == (goal.blank not in corners)
    path, placed = solution.blank_path[1:], []
    for step in solution.steps:
        assert step["moves"] > 0
        for cell in path[: step["moves"]]:
            assert board.tiles[cell] not in placed
            board = follow(board, [cell])
        path, placed = path[step["moves"] :], step["placed"]
        assert all(board.tiles.index(tile) == goal.tiles.index(tile) for tile in placed)
    assert (path, placed) == ([], list(range(1, width * height)))


@pytest.mark.parametrize(("side", "most"), [(3, 45), (4, 125), (5, 280), (10, 3000)])
def test_it_is_not_much_longer_than_it_has_to_be(side, most):
    solutions = [solver.solve(b, method="human") for b in shuffles(side, 2 if side == 10 else 150)]
    assert mean(solution.moves for solution in solutions) <= most
    assert side != 4 or max(step["moves"] for s in solutions for step in s.steps) <= 30


def test_both_traps_are_told_in_stages():
    goal, freed = preset(Size(4, 4)), set()
    for board in shuffles(4, 60):
        steps = [step for step, _ in human.steps(board, goal)]
        for number, step in enumerate(steps):
            if step.technique is human.Technique.FREE:
                freed.add(step.pair)
                after = [later.technique.name for later in steps[number + 1 : number + 4]]
                assert after == ["PARK", "PAIR", "TURN"]
    assert freed == {(3, 4), (7, 8), (9, 13), (10, 14)}


@examples(400)
@given(st.integers(2, 5), st.integers(2, 5), st.sampled_from(PRESETS), st.integers())
def test_it_never_takes_back_the_move_that_it_has_just_made(width, height, name, seed):
    goal = preset(Size(width, height), name)
    path = solver.solve(shuffled(goal, Random(seed)), goal, "human").blank_path
    assert list(without_backtracks(path)) == path


def test_it_does_not_park_a_tile_only_to_unpark_it():
    path = solver.solve("1 2 3 12/11 5 0 4/7 6 10 15/13 8 14 9", method="human").blank_path
    assert list(without_backtracks(path)) == path


def test_the_command_line_gives_the_steps():
    (answer,) = objects(run("solve", KORF_1, "--method", "human", "--json"))
    assert list(answer["steps"][0]) == ["tiles", "moves", "text", "placed"]
    assert "Park 3 in the corner, where 4 belongs." in [step["text"] for step in answer["steps"]]
    assert "\n1. Bring 1 home. " in run("solve", KORF_1, "--method", "human").stdout


def test_it_needs_no_compiled_code():
    code = f"import solver, sys; solver.solve({KORF_1!r}, method='human'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "solver.methods.human" in loaded
    assert not {"llvmlite", "numpy"}.intersection(loaded)


def test_a_solution_can_be_pickled():
    solution = solver.solve(KORF_1, method="human")
    assert pickle.loads(pickle.dumps(solution)) == solution
