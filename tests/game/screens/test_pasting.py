import json

import pytest

START, GOAL = "1 2 3/4 0 5/7 8 6", "1 2 3/0 4 5/7 8 6"


@pytest.mark.parametrize(
    "text", [f"{START}\n{GOAL}", json.dumps({"start": START, "goal": GOAL}).encode()]
)
def test_a_pasted_or_dropped_goal_is_used(launch, text):
    player = launch("--size", "4")
    player.app.screens.screen.paste(text)
    assert (str(player.game.board), str(player.game.puzzle.goal)) == (START, GOAL)


def test_directions_that_name_the_blanks_way(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.paste("RR")
    assert "the way that the blank moves" in player.text
    player.until(lambda: player.game.solved, 0.2)


def test_directions_that_are_legal_both_ways_name_the_tiles_way(launch):
    player = launch("--board", START)
    player.paste("R")
    assert str(player.game.board) == GOAL
    assert "the blank moves" not in player.text
