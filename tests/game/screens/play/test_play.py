"""The main screen: its clock, its keys and its menus."""

import gc
import weakref

import pygame
import pytest

from game.screens import SCREENS
from tests.checks import HARDEST_3X3, KORF_1
from tests.game.screens.common import CORNER, pasted


def test_no_input_is_dropped_within_one_frame(launch):
    player = launch("--board", KORF_1)
    for key in ["up", "left", "down", "right"] * 25:
        player.queue_key(key)
    player.frame()
    assert player.game.history.moves == 100


def test_pausing_and_minimising_stop_the_clock_and_hide_the_board(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("down")
    player.frame(1)
    for hide in (lambda: player.queue_key("p"), lambda: player.post(pygame.WINDOWMINIMIZED)):
        hide()
        player.frame(0)
        player.frame(100)
        assert "Paused" in player.text
        player.click("Resume")
    player.press("?")
    player.frame(100)
    assert player.game.clock.read(player.time) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("size", [(640, 480), (1000, 720), (600, 1000)])
def test_the_clock_ticks_on_screen_with_no_input(launch, size):
    def pixels():
        return pygame.image.tobytes(player.app.ui.surface, "RGB")

    player = launch("--board", HARDEST_3X3)
    player.resize(size)
    player.press("down")
    player.settle()
    for _ in range(3):
        player.frame(1)
    for seconds in (1, 600, 4000):
        before = pixels()
        player.frame(seconds)
        ticked = pixels()
        player.post(pygame.WINDOWEXPOSED)
        player.frame(0)
        assert before != ticked == pixels()


def test_replaced_games_are_freed(launch):
    player, games = launch("--size", "3"), []
    for _ in range(10):
        games.append(weakref.ref(player.game))
        player.press("left", "right", "h", "n")
    player.press("left", "right")  # until a move is made, Undo can return to the last one
    player.settle()
    gc.collect()
    assert [game() for game in games] == [None] * 10


def test_a_held_key_repeats_until_it_is_released(launch):
    player = launch("--board", KORF_1)
    player.press(*["up", "left", "down", "right"] * 3)
    player.post(pygame.KEYDOWN, key=pygame.K_z)
    for seconds, moves in [(0, 11), (0.3, 11), (0.06, 10), (0.07, 9), (0.07, 8)]:
        player.frame(seconds)
        assert player.game.history.moves == moves
    player.post(pygame.KEYUP, key=pygame.K_z)
    player.post(pygame.KEYDOWN, key=pygame.K_UP)  # a slide does not repeat
    for _ in range(3):
        player.frame(1)
    assert player.game.history.moves == 9


def test_a_menu_that_was_opened_for_one_game_does_not_act_on_the_next(launch, tmp_path):
    (tmp_path / "tray.txt").write_text("tray AB./C.. goal ..A/...")
    player = launch("--size", "3")
    player.click("Need help?")
    assert "Guide me" in player.text
    player.drop(tmp_path / "tray.txt")
    assert (player.level.id, "Guide me" in player.text) == ("own", False)


def test_nothing_plays_on_a_game_that_the_player_has_ended(launch):
    player = launch("--board", "8 6 7/2 5 4/3 0 1", "--mode", "blind")
    player.press("left")
    player.session.guide(True)
    player.session.declare()
    for start in (player.session.show_step, player.session.solve):
        start()
        assert (player.game.locked, player.session.automatic) == (True, False)


def test_at_rest_there_are_at_most_twelve_controls_and_the_board_fills_the_height(launch):
    player = launch()
    spots = player.app.ui.hotspots
    assert len(spots) <= 12  # the board is among them, in place of Undo, which is disabled
    assert player.spot("Board").box.h > 0.85 * player.app.ui.whole.h
    player.press("m")
    assert player.session.settings.method == "bfs"


def test_keys_are_in_tooltips(launch):
    player = launch()
    player.move(player.pixel("New"))
    assert "(N)" not in player.text
    player.frame(1)
    assert "Start a new game (N)" in player.text


def test_the_menu_has_only_what_concerns_the_game_in_hand(launch):
    player = launch("--level", "poland")
    player.click("Menu")
    listed = [spot.name for spot in player.app.ui.hotspots if spot.activate]
    assert listed[:3] == ["Retry", "Another like it", "Copy the solution"]
    assert not {"Settings", "Records", "Photos", "Quit"} & set(listed)


@pytest.mark.parametrize("id", SCREENS)
@pytest.mark.exhaustive
def test_every_screen_opens_from_a_tray_of_ones_own(launch, id):
    player = pasted(launch, CORNER)
    player.app.screens.open(id)
    player.move((1, 1))
    player.press("escape", "escape")
    assert (player.screen, player.level.id) == ("play", "own")
