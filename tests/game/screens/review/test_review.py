"""The review of a finished game."""

import pytest

import solver
from game.rules.game import Mark
from solver.tiles.paths import from_directions


def test_records_and_the_review_of_a_past_game(launch):
    player = launch("--size", "3")
    start = player.game.board
    shortest = solver.solve(start).moves
    player.press("up" if start.blank < 6 else "down", "z")
    player.win()
    player.click("Home", "Records")
    player.settle()
    assert f"FEWEST MOVES {shortest + 2}" in player.text
    player.click("Game 1", "Review")
    player.settle()
    assert f"The shortest way from the start is {shortest} moves." in player.text
    assert "cost you 2 extra moves" in player.text
    player.click(player.pixel("Chart", 0.6), "Watch the best line")
    assert player.game.marks == {Mark.CONTINUED, Mark.SOLVER}
    assert player.game.puzzle.start != start
    player.until(lambda: player.game.solved, 0.2)
    assert player.game.history.moves == solver.solve(player.game.puzzle.start).moves


def test_a_solve_is_replayed_at_its_own_speed_and_copied(launch):
    player = launch("--board", "8 6 7/2 5 4/3 0 1")
    player.win(seconds_a_move=0.05)
    player.press("v", "ctrl+c")
    assert player.clipboard == "8 6 7/2 5 4/3 0 1"
    player.press("ctrl+shift+c", "space")
    assert from_directions(player.clipboard, player.game.puzzle.start)[0][-1] == 8
    for _ in range(62):
        player.frame()
    assert "21 / 31" in player.text


def test_a_run_that_was_left_is_reviewed_board_by_board(launch):
    player = launch("--size", "3", "--mode", "marathon")
    player.press("k")
    player.win()
    player.press("left", "right", "up", "down", "n")
    player.settle()
    player.click("Solve 1", "Review", "Board 2")
    player.settle()
    assert "This attempt ended before the goal." in player.text
    (record,) = player.session.storage.records.everything().result()
    assert len(record.unpack().run.legs[0].times) == len(record.directions.split(";")[0])


@pytest.mark.exhaustive
def test_the_best_line_is_the_one_that_the_review_promised(launch):
    player = launch("--board", "0 8 7/6 5 4/3 2 1")
    player.session.choose("straight_slides", True)
    player.win()
    assert "move" not in player.text.replace("no record", "")
    player.press("v")
    player.until(lambda: "28 moves from solved" in player.text)
    player.press("b")
    player.until(lambda: player.game.solved, 0.5)
    assert (player.text.count("28 moves"), "slide" in player.text) == (2, False)
