import pytest


@pytest.mark.parametrize("across", [0.1, 0.5, 0.9])
@pytest.mark.parametrize(("times", "seconds"), [(2, 0), (2, 0.4), (3, 0.15)])
def test_next_level_gives_nothing_away(launch, across, times, seconds):
    player = launch("--level", "poland")
    player.win()
    player.click_fast(player.pixel("Next level", across), times, seconds)
    assert player.level.id != "poland"
    assert (player.screen, player.game.marks, player.session.automatic) == ("play", set(), False)


@pytest.mark.parametrize("across", [0.1, 0.5, 0.9])
def test_play_on_the_daily_takes_no_hint(launch, across):
    player = launch()
    player.press("j")
    player.settle()
    play = player.app.screens.screen.actions()["play-day"].label
    player.click_fast(player.pixel(play, across))
    assert player.game.origin.day
    assert (player.game.marks, player.game.history.total_moves) == (set(), 0)


def test_home_is_not_opened_and_left_again(launch):
    player = launch()
    player.click_fast(player.pixel("Home"))
    assert player.screen == "home"


@pytest.mark.parametrize("key", ["escape", "t"])
def test_a_slow_second_click_on_home_does_not_quit(launch, key):
    player = launch()
    player.press(key)
    player.click_fast(player.pixel("Home", 0.2), seconds=0.6)
    assert player.app.running


def test_resuming_slides_no_tile(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.press("down", "p")
    player.click_fast(player.cell(0))
    assert (player.game.paused, player.game.history.total_moves) == (False, 1)


def test_fast_clicks_on_tiles_and_on_buttons_that_stay_all_count(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.click(3, 4, 5, 2, 1)
    assert player.game.history.moves == 5
    player.click_fast(player.pixel("Undo"), times=4, seconds=0.05)
    assert player.game.history.moves == 1
    player.press("e")
    player.click_fast(player.pixel("Width 4"), times=3, seconds=0.05)
    assert "Width 6" in player.text


def test_a_new_control_takes_a_click_that_is_later_or_elsewhere(launch):
    player = launch("--level", "poland")
    player.win()
    player.click_fast(player.pixel("Next level", 0.9), seconds=0.6)
    assert ("Am I on track?" in player.text, player.game.marks) == (True, set())
    player = launch("--level", "poland")
    player.win()
    player.click_fast(player.pixel("Next level", 0.9), times=1, seconds=0)
    player.click_fast(player.pixel("Map"), times=1, seconds=0)
    assert player.screen == "journey"
