"""What a win shows and stores."""

import pytest

from tests.checks import exhaustive
from tests.game.screens.common import targets


def test_a_win_shows_its_result_and_a_personal_best(launch):
    player = launch("--size", "3")
    player.win(seconds_a_move=9)
    assert "That is the shortest way!" in player.text
    assert "personal best" not in player.text
    player.press("return")
    player.win(seconds_a_move=0.01)
    assert "New personal best! New best time!" in player.text


def test_undoing_and_redoing_a_win_stores_one_record(launch):
    player = launch("--size", "3")
    player.win()
    player.press(*"zy" * 5)
    player.quit()
    assert len(launch().session.storage.records.everything().result()) == 1


def test_a_win_names_the_next_star_and_leads_to_its_chapter(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.press(*["down", "up"] * 3)
    player.win()
    assert (targets(player), " 4 24 moves Any" in player.text) == ((None, 24), True)
    player.click("Learn the shortcuts")
    assert "Shortcuts on the 3×3" in player.text


@pytest.mark.parametrize("keys", [exhaustive("n"), "kn"])
def test_a_best_average_is_announced_beside_any_other_best(launch, keys):
    player = launch("--size", "3")
    player.press(*keys)
    announced = []
    for pace in (5000, 5000, 5000, 20, 20, 0.5, 9000, 9000, 9000):
        player.press("n")
        player.win(pace)
        player.press(*"n" * ("k" in keys))  # in the focus view it outlasts the next scramble
        announced.append("New best average of 5!" in player.text)
        assert pace != 0.5 or "New best time!" in player.text
    assert announced[:6] + announced[-1:] == [False] * 4 + [True, True, False]
