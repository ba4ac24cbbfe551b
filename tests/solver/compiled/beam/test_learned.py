from random import Random
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver.board import Board, Size, follow
from solver.compiled.beam.learned.network import read
from solver.compiled.beam.resources import TRAINED_SIDES, corner_of, kernels_for
from solver.compiled.beam.search import shorten
from solver.methods import human
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled
from tests.checks import ROOT, assert_solves, examples, exhaustive, random_puzzle, true_distance
from tools import train_beam


def shuffled_puzzle(width, height, blank, seed):
    """The goal's tiles are in a random order too."""
    random = Random(seed)
    tiles = random.sample(range(1, width * height), width * height - 1)
    tiles.insert(blank % (width * height), 0)
    goal = Board(width, height, tuple(tiles))
    return TilePuzzle(shuffled(goal, random), goal)


def shortened(puzzle, width, variation=0, path=None, stop=None):
    kernels_for(puzzle).get(Stop())
    path = path or human.construct(puzzle).path
    found = shorten(puzzle, path, width, variation, stop or Stop(), Progress())
    assert found[0] == puzzle.start.blank
    assert follow(puzzle.start, found[1:]) == puzzle.goal
    return found


@pytest.mark.parametrize(("side", "at_most"), [(5, 107), exhaustive(6, 189), exhaustive(7, 312)])
def test_a_beam_of_300_keeps_its_quality(side, at_most):
    puzzles = [shuffled_puzzle(side, side, -1, seed) for seed in range(30)]
    assert mean(len(shortened(puzzle, 300)) - 1 for puzzle in puzzles) <= at_most


@examples(30)
@given(st.sampled_from(TRAINED_SIDES), st.integers(0, 3), st.integers(0, 5), st.integers(0, 999))
def test_any_corner_goal_and_variation_is_solved_well(side, corner, variation, seed):
    puzzle = shuffled_puzzle(side, side, (0, side - 1, -side, -1)[corner], seed)
    assert len(shortened(puzzle, 100, variation)) < 1.6 * puzzle.manhattan() + 20


def test_the_variations_find_different_solutions():
    puzzle = shuffled_puzzle(7, 7, 0, seed=1)
    assert len({shortened(puzzle, 50, variation) for variation in range(4)}) == 4


@pytest.mark.parametrize(("size", "blank"), [((5, 5), 12), ((6, 6), 1), ((5, 9), 0), ((8, 8), 0)])
def test_other_boards_keep_the_hand_made_score(size, blank):
    puzzle = shuffled_puzzle(*size, blank, seed=3)
    assert not corner_of(puzzle)
    assert_solves(solver.solve(puzzle.start, puzzle.goal, time_limit=0.05))


def test_a_stopped_beam_leaves_the_solution_as_it_was():
    puzzle, stop = shuffled_puzzle(6, 6, 0, seed=4), Stop()
    stop.request()
    assert shortened(puzzle, 100, stop=stop) == human.construct(puzzle).path


def test_a_narrow_beam_never_lengthens_a_solution():
    puzzle = shuffled_puzzle(5, 5, 0, seed=5)
    good = shortened(puzzle, 2000)
    assert shortened(puzzle, 1, path=good) == good


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_a_nearby_board_is_proved(seed, threads):
    start, goal = random_puzzle(5, 5, 24, seed, blank=24)
    solution = solver.solve(start, goal, time_limit=100, threads=threads)
    assert solution.shortest
    assert solution.moves == true_distance(start, goal, 5)


def test_the_weights_are_small_enough_to_ship():
    files = list((ROOT / "solver" / "compiled" / "beam" / "learned").glob("*.npz"))
    assert len(files) == len(TRAINED_SIDES)
    assert sum(file.stat().st_size for file in files) < 2_000_000


@pytest.mark.exhaustive
def test_training_is_seeded_and_can_start_from_a_smaller_size(tmp_path):
    def trained(name, side, *options):
        train_beam.main([str(side), str(tmp_path / name), "--boards", "8", *options])
        return read(tmp_path / name).rows

    first = trained("first.npz", 4)
    assert np.array_equal(first, trained("again.npz", 4))
    assert not np.array_equal(first, trained("unlearned.npz", 4, "--rate", "0"))
    grown = trained("grown.npz", 5, "--rate", "0", "--start", str(tmp_path / "first.npz"))
    corner = grown.reshape(*Size(5, 5), *Size(5, 5), -1)[:4, :4, :4, :4]
    assert np.array_equal(corner.ravel(), first)
