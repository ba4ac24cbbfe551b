"""The pattern engine on the shapes other than 4×4."""

import gc
import weakref
from random import Random

import pytest

import solver
from solver.analysis.difficulty import describe, scramble
from solver.board import Size
from solver.compiled.patterns import resources
from solver.runtime.threads import Stop
from solver.tiles.goals import preset
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled
from tests.checks import (
    assert_solves,
    compiled_solve,
    exhaustive,
    needs_shared,
    published,
    random_puzzle,
    run,
    true_distance,
)

SHAPES = [(2, 6), (3, 4), *map(exhaustive, [(2, 7), (2, 8), (3, 5)])]


@pytest.mark.parametrize("shape", SHAPES)
def test_either_way_up_with_the_goals_blank_in_any_cell(shape):
    for size in (shape, shape[::-1]):
        for blank in range(size[0] * size[1]):
            start, goal = random_puzzle(*size, 22, seed=blank, blank=blank)
            distance = true_distance(start, goal, size[0])
            for method in ("idastar", "bfs"):  # the first waits for the tables
                solution = solver.solve(start, goal, method, size=size)
                assert (solution.moves, solution.shortest) == (distance, True)
                assert_solves(solution)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_way_back_from_a_shuffle_is_as_long(shape):
    """Too far for the independent search, but the way back mostly uses other tables."""
    goal, random = preset(Size(*shape)), Random(1)
    for start in (shuffled(goal, random) for _ in range(3)):
        solutions = compiled_solve(start), solver.solve(goal, start, "idastar")
        assert {(each.moves, each.shortest) for each in solutions} == {(solutions[0].moves, True)}
        for solution in solutions:
            assert_solves(solution)


def test_the_farthest_7x2_board():
    assert compiled_solve("7 6 12 4 3 9 1/0 13 5 11 10 2 8").moves == 108  # OEIS A346736


@pytest.mark.exhaustive
def test_a_bound_above_127_does_not_wrap():
    compiled_solve(shuffled(preset(Size(8, 2)), Random(0)))  # the set-up is not under the limit
    solution = solver.solve("0 7 14 5 12 3 10 1/8 15 6 13 4 11 2 9", time_limit=0.2)
    assert 127 < solution.lower_bound <= solution.moves < 160
    assert_solves(solution)


@needs_shared
@pytest.mark.exhaustive
def test_published_rectangles():
    for board, moves in published("rectangles.txt")[:-1]:  # the last takes long to prove
        assert compiled_solve(board).moves == moves


@pytest.mark.parametrize(
    "size", [Size(6, 2), Size(2, 7), exhaustive(Size(8, 2)), exhaustive(Size(5, 3))]
)
def test_difficulty_goes_by_true_distance(size):
    for difficulty in ("easy", "medium", "hard"):
        low, _, high = describe(size, difficulty).split()[3].partition("–")
        board = scramble(preset(size), difficulty, Random(2), Stop())
        assert int(low) <= solver.solve(board).moves <= int(high or 140)


@pytest.mark.exhaustive
def test_the_oldest_tables_are_let_go_and_come_back_when_needed():
    def puzzle(size, blank):
        start, goal = random_puzzle(*size, 9, seed=0, blank=blank)
        return TilePuzzle(solver.Board(*size, start), solver.Board(*size, goal))

    puzzles = [puzzle((2, 8), blank) for blank in (0, 2, 4, 6)]
    tables = [weakref.ref(resources.tables_for(each).get(Stop()).bits) for each in puzzles]
    gc.collect()
    assert 0 < sum(bits().nbytes for bits in tables if bits() is not None) <= 150_000_000
    assert all(compiled_solve(each.start, each.goal).shortest for each in puzzles)


def test_tables_lists_and_removes_a_shapes_files(cache, tmp_path):
    compiled_solve(shuffled(preset(Size(6, 2)), Random(0)))
    (tmp_path / "slidewise").mkdir()
    for path in cache.glob("pattern-2x6-0-*"):
        (tmp_path / "slidewise" / path.name).write_bytes(path.read_bytes())
    assert run("tables", SLIDEWISE_CACHE_HOME=tmp_path).stdout.count("table for 2×6") == 2
    run("tables", "--remove", SLIDEWISE_CACHE_HOME=tmp_path)
    assert not list((tmp_path / "slidewise").iterdir())
