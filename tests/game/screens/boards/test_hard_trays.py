"""Playing a tray that is too big to prove, and one of the largest size."""

import csv
from collections import deque

import pytest

from solver import shared_search
from solver.bfs import MEMORY_LIMIT
from tests.checks import run
from tests.game.screens.common import carry, pasted, targets
from tests.trays import ENDLESS, HARD_LINE, largest_tray, with_little_memory


@pytest.fixture
def player(launch, monkeypatch):
    monkeypatch.setattr(shared_search, "_searches", deque())
    with_little_memory(monkeypatch)
    return pasted(launch, HARD_LINE)


def test_hints_lead_home_in_the_best_known_and_nothing_is_called_shortest(player):
    known = player.level.par
    assert (targets(player)[0], "best known solution" in player.text) == (known, True)
    said = False
    for _ in range(2 * known):
        player.press("h")
        player.settle()
        assert "shortest" not in player.text
        said |= "This is the best known way." in player.text
    player.frame(2)
    assert (said, "A hint costs one star." in player.text) == (True, True)
    assert (player.game.solved, player.game.history.moves) == (True, known)


def test_matching_the_best_known_earns_three_stars(player, monkeypatch):
    with_little_memory(monkeypatch, MEMORY_LIMIT)  # so that the player finds a shortest way
    player.win()
    player.frame(3)
    assert "the best known!" in player.text
    assert "shortest" not in player.text


def test_space_plays_the_best_known(player):
    player.press("space")
    player.until(lambda: player.playback)
    assert len(player.playback.path) - 1 == player.level.par
    assert not player.game.shown_path.answer.shortest


def test_the_editor_gives_the_best_known_with_its_bound(player):
    known = player.level.par
    player.press("e")
    player.settle()
    assert f"Solvable in {known} moves" in player.text
    assert "That is the best known. It needs at least" in player.text


def test_the_largest_tray_is_edited_kept_played_and_recorded(launch):
    player = pasted(launch, "tray {} goal {}".format(*largest_tray()))
    player.press("e")
    carry(player, 12, size=(12, 12))
    player.settle()
    assert "64 pieces, which is the most" in player.text
    assert "Solvable in 1 move" in player.text
    player.quit()
    player = launch()
    player.win()
    player.quit()
    (record,) = csv.DictReader(run("records").stdout.splitlines())
    assert (record["width"], record["height"], record["moves"]) == ("12", "12", "1")


def test_while_the_search_goes_on_the_panel_says_so(launch):
    player = launch()
    player.paste("tray abcde/fghij/klmno/pqrst/uvwx. goal xwvut/srqpo/nmlkj/ihgfe/dcba.")
    player.until(lambda: "Still looking for a shorter way." in player.text)
    player.paste(ENDLESS)
    player.press("h")
    assert "Looking for a hint" in player.text
