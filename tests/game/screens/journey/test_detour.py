"""Finding the move that left a level's shortest way."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.coaching.detour import moves_on_the_way
from game.rules.journey import levels
from solver.engines import Request
from solver.runner import run as search
from solver.runtime.threads import Stop
from tests.game.screens.common import distance, targets


def stray(player, right):
    """That many right moves, and then one more, which is taken back by sliding."""
    path = search(Request(player.game.puzzle)).path
    player.click(*path[1 : right + 1], path[right - 1])


@given(st.integers(0, 10**6))
def test_the_detour_is_the_first_move_that_comes_no_nearer(seed):
    random = Random(seed)
    level = levels()[random.choice(["rim", "austria", "noon"])]
    puzzle = level.puzzle
    path = list(search(Request(puzzle, many=True)).path[: random.randint(1, level.par)])
    for _ in range(random.randint(0, 6)):
        path.append(random.choice(puzzle.neighbours()[path[-1]]))
    boards = [puzzle.after(puzzle.start, path[1 : n + 1]) for n in range(len(path))]
    right = [distance(puzzle.starting_at(b)) == level.par - n for n, b in enumerate(boards)]
    assert moves_on_the_way(puzzle, path, level.par, Stop()) == [*right, False].index(False) - 1


@pytest.mark.parametrize("key", "ulv")
def test_in_a_level_the_coachs_keys_find_the_detour_and_one_click_goes_back(launch, key):
    player = launch("--level", "japan")
    assert targets(player) == (10, 14)
    player.press(key)
    assert "Make some moves" in player.text
    stray(player, 5)
    player.press(key)
    player.settle()
    assert "Move 6 was a wrong turn." in player.text
    player.click("Go back there")
    assert (player.game.history.moves, "You are on track" in player.text) == (5, True)
    player.win()
    assert player.session.keeper.progress["japan"].stars == 3


def test_after_a_win_short_of_par_the_detour_shows_and_is_played_on_from(launch):
    player = launch("--level", "japan")
    stray(player, 3)
    player.win()
    player.settle()
    assert "Move 4 was a wrong turn." in player.text
    player.click("Go back there")
    player.win()
    assert player.session.keeper.progress["japan"] == (3, False, 10)


def test_a_big_piece_that_is_halfway_has_not_left_the_shortest_way(launch):
    player = launch("--level", "make-way")
    player.press("tab", "tab", "left", "shift+tab", "down")
    player.settle()
    assert (player.game.history.moves, "You are on track" in player.text) == (2, True)
    player.press("tab", "up")
    player.settle()
    assert "Move 2 was a wrong turn." in player.text
