"""The library takes numpy's numbers wherever it takes Python's."""

import json
from dataclasses import asdict

import numpy as np
import pytest

import solver
from tests.checks import KORF_1, assert_solves

integers = pytest.mark.parametrize("number", [np.int64, np.uint8])


@integers
@pytest.mark.parametrize("difficulty", ["random", "easy"])
def test_a_seed_and_a_size(number, difficulty):
    board = solver.shuffle(3, seed=7, difficulty=difficulty)
    for size in (number(3), (number(3), number(3)), np.array([3, 3], number)):
        assert solver.shuffle(size, seed=number(7), difficulty=difficulty) == board


@integers
def test_a_board_and_its_threads(number):
    board = solver.Board(number(4), number(4), np.array(KORF_1.split(), number))
    solution = solver.solve(board, size=number(4), threads=number(2), time_limit=number(200))
    assert_solves(solution)
    assert json.loads(json.dumps(asdict(solution)))["moves"] == 57


@pytest.mark.filterwarnings("error")
def test_a_time_limit():
    with pytest.raises(solver.LimitError, match="time limit"):
        solver.solve(KORF_1, method="plain", time_limit=np.float32(0.05))
