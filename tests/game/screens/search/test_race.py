"""The race between search methods."""

from tests.checks import HARDEST_3X3


def test_opening_search_forfeits_nothing_until_the_player_agrees(launch):
    player = launch("--size", "3")
    player.press("f")
    assert (player.game.marks, "will set no record" in player.text) == (set(), True)
    player.click("Race on your board")
    player.press("m")
    assert (player.game.marks, player.session.settings.method) == ({"distance"}, "plain")
    player.settle()
    player.click("bfs")
    assert player.game.marks == {"distance", "solver"}


def test_the_race_and_watching_a_row(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("f")
    player.settle()
    assert player.text.count("31 moves · proved") == 3
    player.click("guided")
    assert "Not proved shortest" in player.text
    player.press("end", "escape")
    assert (player.screen, player.game.history.moves) == ("search", 0)


def test_racing_after_a_win_uses_the_games_start(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.win()
    player.press("f")
    player.settle()
    player.click("astar")
    player.until(lambda: player.game.solved, 0.2)
    assert player.title == "Slidewise 3×3 · 2 moves · solved"
