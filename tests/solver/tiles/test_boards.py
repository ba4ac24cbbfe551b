from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver import Board
from solver.analysis.difficulty import scramble
from solver.board import Size, swapped
from solver.runtime.threads import Stop
from solver.tiles import cantor
from solver.tiles.goals import preset
from solver.tiles.paths import abbreviated, from_directions, to_directions
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled
from tests.checks import beside, random_puzzle, run

sides = st.integers(2, 10)


def test_cantor_ranks_count_permutations_in_dictionary_order():
    assert [cantor.rank(tiles) for tiles in permutations(range(6))] == list(range(720))


@given(st.permutations(range(10)))
def test_cantor_rank_round_trip(tiles):
    assert list(cantor.unrank(cantor.rank(tiles), 10)) == tiles


@pytest.mark.parametrize("width", [2, 3])
def test_parity_agrees_with_what_moves_can_reach(width):
    goal = (3, 0, 5, 1, 2, 4)
    reached = [goal]
    for tiles in reached:
        for cell in beside(tiles.index(0), width, 6):
            child = tuple(0 if t == tiles[cell] else t or tiles[cell] for t in tiles)
            if child not in reached:
                reached.append(child)
    for tiles in permutations(range(6)):
        puzzle = TilePuzzle(Board(width, 6 // width, tiles), Board(width, 6 // width, goal))
        assert puzzle.solvable() == (tiles in reached)


@given(sides, sides, st.integers())
def test_the_two_tiles_named_for_an_unsolvable_board_mend_it(width, height, seed):
    start, goal = (Board(width, height, tiles) for tiles in random_puzzle(width, height, 60, seed))
    broken = swapped(start, start.tiles.index(1), start.tiles.index(2))
    with pytest.raises(solver.UnsolvableError, match=r"^This board is unsolvable. Swap") as error:
        solver.solve(broken, goal)
    a, _, b = str(error.value).split()[6:9]
    mended = swapped(broken, broken.tiles.index(int(a)), broken.tiles.index(int(b)))
    assert TilePuzzle(mended, goal).solvable()


def test_an_unsolvable_board_names_the_typo_and_the_goal_it_can_reach():
    with pytest.raises(
        solver.UnsolvableError, match=r"Swap tiles 7 and 8 .* the spiral or snake goal"
    ):
        solver.solve("1 2 3/4 5 6/8 7 0")


def test_presets():
    assert str(preset(Size(3, 2), "blank-first")) == "0 1 2/3 4 5"
    assert str(preset(Size(3, 3), "spiral")) == "1 2 3/8 0 4/7 6 5"
    assert str(preset(Size(4, 3), "spiral")) == "1 2 3 4/10 11 0 5/9 8 7 6"


def test_shuffles_are_uniform_and_never_solved():
    goal, random = preset(Size(2, 2)), Random(1)
    counts = Counter(shuffled(goal, random) for _ in range(11_000))
    assert len(counts) == 11
    assert goal not in counts
    assert all(880 < count < 1120 for count in counts.values())


@pytest.mark.parametrize(
    ("side", "difficulty", "low", "high"),
    [
        *[(3, "easy", 6, 10), (3, "medium", 14, 18), (3, "hard", 26, 31)],
        *[(4, "easy", 10, 16), (4, "medium", 26, 34), (4, "hard", 60, 80)],
    ],
)
def test_difficulty_is_true_distance(side, difficulty, low, high):
    for seed in range(6):
        board = scramble(preset(Size(side, side)), difficulty, Random(seed), Stop())
        assert low <= solver.solve(board).moves <= high


@pytest.mark.parametrize("size", [(2, 2), (3, 2), (2, 4), (5, 2), (4, 3), (2, 6), (10, 10)])
def test_every_size_has_every_difficulty(size):
    goal = preset(Size(*size))
    for difficulty in ("easy", "medium", "hard"):
        board = scramble(goal, difficulty, Random(0), Stop())
        assert board != goal
        assert TilePuzzle(board, goal).solvable()


def test_directions():
    board = preset(Size(3, 3))
    assert from_directions("d2 R, u", board) == ((8, 5, 2, 1, 4), "")
    assert abbreviated(to_directions((8, 5, 2, 1, 4), board.size)) == "D2RU"
    path, problem = from_directions("RD3L", board)
    assert path == (8, 7, 4, 1)
    assert problem.startswith("Move 4 (D) is illegal")


@pytest.mark.parametrize("difficulty", ["random", "easy"])
@pytest.mark.parametrize("size", [3, "5x2", (2, 3)])
def test_the_librarys_shuffle_is_the_commands(size, difficulty):
    board = solver.shuffle(size, seed=7, difficulty=difficulty)
    words = "--size", f"{board.width}x{board.height}", "--seed", 7, "--difficulty", difficulty
    assert run("shuffle", *words).stdout == f"{board}\n"
    assert board.size == {3: (3, 3), "5x2": (5, 2)}.get(size, size)


def test_shuffles_with_no_seed_differ_and_bad_arguments_are_named():
    assert solver.shuffle(6) != solver.shuffle(6)
    with pytest.raises(solver.InvalidBoardError, match="11×11"):
        solver.shuffle(11)
    with pytest.raises(ValueError, match="no difficulty 'evil'"):
        solver.shuffle(3, difficulty="evil")


@given(st.integers(2, 6), st.integers(2, 6), st.integers())
def test_is_solvable_says_yes_to_a_walk_and_no_once_two_tiles_are_swapped(width, height, seed):
    start, goal = (Board(width, height, tiles) for tiles in random_puzzle(width, height, 41, seed))
    broken = swapped(start, start.tiles.index(1), start.tiles.index(2))
    assert solver.is_solvable(start, goal) is True
    assert solver.is_solvable(str(broken), goal.rows) is False


def test_is_solvable_takes_what_solve_takes():
    assert not solver.is_solvable("2 8 3/1 6 4/7 0 5")
    assert solver.is_solvable([2, 8, 3, 1, 6, 4, 7, 0, 5], "spiral")
    with pytest.raises(solver.InvalidBoardError, match="repeated"):
        solver.is_solvable("1 2/2 0")
