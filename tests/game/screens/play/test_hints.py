"""Hints and the live distance."""

import pytest

import solver
from game.rules.game import Mark
from solver.board import follow
from tests.checks import HARDEST_3X3, KORF_1, exhaustive
from tests.game.screens.common import pasted


@pytest.mark.parametrize("board", [exhaustive(HARDEST_3X3), KORF_1, "0 2 4 3/5 1 6 7"])
def test_following_hints_takes_the_shortest_number_of_moves(launch, board):
    player = launch("--board", board)
    player.press("h")
    player.until(lambda: player.session.coach.hint is not None)
    assert player.game.history.moves == 0
    player.until(lambda: player.press("h") or player.game.solved, seconds_a_frame=0.01)
    assert player.game.history.moves == solver.solve(board).moves
    assert Mark.HINT in player.game.marks


@pytest.mark.exhaustive
def test_hints_pressed_ahead_of_the_search_are_kept_and_end_at_the_goal(launch):
    player = launch("--size", "6", "--seed", "2")
    player.press("h", "h", "h", "h")
    player.until(lambda: player.game.history.moves == 2)
    for _ in range(2 * player.session.coach.route.moves):
        player.press("h")
    assert player.game.solved


@pytest.mark.exhaustive
def test_a_hint_one_move_from_the_goal_of_a_large_board(launch):
    player = launch("--board", "1 2 3 4 5 6 7/8 9 10 11 12 0 13")
    player.press("h", "h")
    player.until(lambda: player.game.solved)


def test_the_live_distance_is_always_for_the_board_on_screen(launch):
    player = launch("--board", KORF_1)
    player.click("Need help?", "Am I on track?")
    player.until(lambda: "57 moves from solved" in player.text)
    distance = 57
    for key in ["up", "left", "down", "down", "right", "right", "up", "z"]:
        player.press(key)
        before, distance = distance, solver.solve(player.game.board).moves
        assert player.session.coach.route.moves >= distance
        player.until(lambda: "at most" not in player.text)
        assert (
            f"{distance} moves from solved {'closer' if distance < before else 'farther'}"
            in player.text
        )


def test_fast_play_does_not_starve_the_live_distance(launch):
    player = launch("--size", "8", "--seed", "1")
    player.press("l")
    player.until(lambda: player.press("left", "up", "right", "down") or player.session.coach.route)
    assert follow(player.game.board, player.session.coach.route.path[1:]) == player.game.puzzle.goal
    assert "at most" in player.text


def test_each_hint_on_an_unsolvable_tray_says_so(launch, caplog):
    player = pasted(launch, "tray AA./... goal .../AA. rails")
    for _ in range(2):
        player.session.notices.dismiss()
        player.press("h")
        player.settle()
        assert "This tray cannot be solved" in player.text
    assert not [record for record in caplog.records if record.exc_info]
