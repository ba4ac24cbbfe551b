from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver import pruned_bfs
from solver.board import Size
from solver.engines import Request
from solver.methods import small_tables
from solver.notation import read_puzzle
from solver.runner import checked_answer
from solver.runtime.progress import Progress
from solver.runtime.threads import Stop
from solver.tiles.turns import Layout
from tests.checks import (
    DEPTH_80,
    KORF_1,
    assert_solves,
    examples,
    exhaustive,
    naive_distances,
    needs_shared,
    published,
    random_puzzle,
    true_distance,
)

SIZES = [(4, 4), (3, 4), (4, 3), (2, 6), (7, 2), (2, 8), (5, 3)]


def search(*puzzle, stop=None, progress=None):
    puzzle, progress = read_puzzle(*puzzle), progress or Progress()
    result = pruned_bfs.search(puzzle, stop or Stop(), progress, 1)
    solution = checked_answer(Request(puzzle), result, progress)
    assert_solves(solution)
    return solution


@pytest.mark.parametrize(
    ("pattern", "home", "shape"),
    [((1, 4, 5), 0, Size(4, 4)), ((0, 2, 13), 5, Size(4, 4)), ((0, 1, 15), 2, Size(2, 8))],
)
def test_a_table_matches_a_naive_search(pattern, home, shape):
    table = small_tables.build(pattern, Layout(shape, home))
    nearest = {}
    for (cells, _), distance in naive_distances(pattern, home, shape).items():
        placement = sum(cell << (4 * k) for k, cell in enumerate(cells))
        nearest[placement] = min(distance, nearest.get(placement, distance))
    assert {placement: table[placement] for placement in nearest} == nearest


@pytest.mark.parametrize("home", [0, 1, 5])
def test_each_tile_is_in_one_pattern(home):
    tiles = chain(*small_tables.patterns_of(Layout(Size(4, 4), home)))
    assert sorted([home, *tiles]) == list(range(16))


@examples(20)
@given(st.sampled_from(SIZES), st.integers(1, 24), st.integers())
def test_it_agrees_with_an_independent_search_for_any_goal(size, moves, seed):
    start, goal = random_puzzle(*size, moves, seed)
    solution = search(start, goal, size)
    assert (solution.moves, solution.shortest) == (true_distance(start, goal, size[0]), True)


@pytest.mark.parametrize("blank", [6, *map(exhaustive, [0, 2, 15])])
def test_it_agrees_with_the_compiled_search_on_well_shuffled_boards(blank):
    start, goal = random_puzzle(4, 4, 501, seed=blank, blank=blank)
    solution = search(start, goal)
    assert solution.shortest
    assert solution.moves == solver.solve(start, goal, "idastar").moves


@needs_shared
@pytest.mark.parametrize("count", [4, exhaustive(50)])
def test_published_lengths(count):
    for board, moves in published("korf100.txt")[:count]:
        solution = search(board)
        assert (solution.moves, solution.shortest) == (moves, True)


def test_a_board_beyond_its_memory_gets_its_best_and_no_proof(monkeypatch):
    monkeypatch.setattr(pruned_bfs, "MEMORY_LIMIT", 20_000_000)
    progress = Progress()
    solution = search(DEPTH_80, progress=progress)
    assert not solution.shortest
    assert solution.lower_bound <= 80 <= solution.moves <= 90
    assert 0 < progress.peak_bytes <= 20_000_000


def test_stopped_at_once_it_still_has_a_good_solution():
    stop = Stop()
    stop.request()
    solution = search(KORF_1, stop=stop)
    assert (solution.shortest, 57 <= solution.moves <= 67) == (False, True)
