"""A speed-solver's sitting in the focus view."""

import pytest

from game.rules.game import Mark
from tests.game.screens.common import BEGUN, stored


def test_a_session_in_the_focus_view(launch):
    player = launch("--size", "3")
    player.press("k")
    for _ in range(4):
        player.win()
        assert "Row 1" in player.text
        player.press("n")
    player.press(*BEGUN, "n")
    *times, abandoned = stored(player)
    middle = sorted(game["seconds"] for game in times)[1:]
    player.settle()
    assert (abandoned["dnf"], f"AO5 {sum(middle) / 3:.3f}"[:-1] in player.text) == (True, True)
    assert all(sum(game["splits"]) == pytest.approx(game["seconds"], abs=0.01) for game in times)
    player.press(*BEGUN, "r")
    player.until(lambda: "AO5 DNF" in player.text)
    player.click("Solve 6", "Delete")
    assert len(stored(player)) == 5
    player.click("Undo delete")
    assert len(stored(player)) == 6
    player.click("Solve 1", "Retry, for practice")
    assert (str(player.game.board), player.game.marks) == (times[0]["start"], {Mark.RESTARTED})
    player.click("Menu", "New session")
    player.until(lambda: "AO5 –" in player.text)
    player.win()
    player.press("t")
    player.until(lambda: "7 games of this kind" in player.text)
    player.settle()
    player.click("Session")
    player.click(
        tuple(round(v * player.app.ui.scale) for v in player.app.ui.hotspots[-1].box.centre)
    )
    player.until(lambda: "6 games of this kind" in player.text)


def test_the_distance_costs_no_record_where_it_is_not_shown(launch):
    player = launch("--size", "3")
    player.press("l")
    assert "No record is set while the distance shows." in player.text
    player.press("k", "n")
    player.win()
    assert stored(player)[-1]["marks"] == ""


def test_a_second_click_on_undo_delete_does_nothing_else(launch):
    player = launch("--size", "3")
    player.press("k")
    player.win()
    player.settle()
    player.click("Solve 1", "Delete")
    place, session = player.pixel("Undo delete"), player.session.settings.session
    for _ in range(2):
        player.click(place)
        player.settle()
    assert (player.session.settings.session, len(stored(player))) == (session, 1)
    player.click("Home", "Records")
    assert player.screen == "records"


@pytest.mark.exhaustive
def test_a_first_session_is_empty_and_its_averages_show_and_copy_their_solves(launch):
    player = launch("--size", "2")
    player.win()
    player.press("k", "n")
    player.settle()
    assert "Your solves will be listed here." in player.text
    for number in range(14):
        player.press("left", "right", "up", "down")
        player.frame(number + 1)
        if not player.game.outcome:
            player.win()
        player.press("n")
    player.settle()
    listed = [spot.name for spot in player.app.ui.hotspots if spot.group == "solves"]
    assert {"Solve 14", "Solve 3"} <= set(listed)
    player.press("pagedown")
    player.settle()
    assert player.spot("Solve 1")
    player.click("Time/12")
    heading, *lines = player.clipboard.splitlines()
    results = [line.split()[1] for line in lines]
    kept = [float(result) for result in results if result[0] != "("]
    assert (len(results), len(kept), results[0] in player.text) == (12, 10, True)
    assert float(heading.split()[-1]) == pytest.approx(sum(kept) / 10, abs=0.001)
