"""A game that a child can be left with."""

from dataclasses import asdict
from random import Random

import pygame
import pytest
from PIL import Image

from game.commands import COMMANDS
from tests.game.screens.common import CORNER, pasted, targets

KEYS = sorted({key for each in COMMANDS.values() for key in each.keys.split()} - {"_", "ctrl+f10"})


@pytest.fixture
def child(launch, tmp_path):
    Image.effect_noise((60, 90), 80).save(tmp_path / "photo.png")
    player = launch()
    player.click("Home", "A game for a child")
    player.drop(tmp_path / "photo.png")
    player.click("Play")
    player.settle()
    return player


def hold_the_menu(player):
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.pixel("Menu"), button=1)
    player.frame()
    player.frame(1)
    player.post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    player.frame()


def test_no_click_leaves_the_game(child):
    random = Random(1)
    for _ in range(60):
        child.click(random.choice(child.app.ui.hotspots).name)
        assert (child.screen, child.app.screens.panel) == ("play", None)
    child.click("Menu")
    assert "hold the menu's button" in child.text


def test_a_childs_win_sets_no_record(child):
    child.win()
    standing = child.session.storage.records.standing(child.game.category).result()
    assert (standing.games, standing.best_time) == (1, None)


def test_no_key_leaves_the_game_or_changes_a_setting(child):
    settings = asdict(child.session.settings)
    random = Random(1)
    for key in random.sample(KEYS * 3, 3 * len(KEYS)):
        child.press(key)
        child.frame(0.3)
        assert (child.screen, child.app.screens.panel, child.app.running) == ("play", None, True)
        assert "BFS" not in child.text and child.game.board.size.cells <= 9
    assert asdict(child.session.settings) == settings


def test_sliding_undo_and_space_answer(child):
    child.session.dealer.new_game(child.game.board.size._replace(width=3, height=3))
    child.settle()
    child.press("left", "right", "up", "down")
    moves = child.game.history.moves
    child.press("z")
    assert child.game.history.moves == moves - 1
    child.press("space")
    child.until(lambda: child.game.solved, 0.3)
    assert "BFS" not in child.text


def test_each_win_offers_the_next_size_of_the_ladder(child):
    sizes = []
    for _ in range(4):
        sizes.append(child.game.board.size)
        child.win()
        assert "Well done!" in child.text
        child.click(next(spot.name for spot in child.app.ui.hotspots if "Next: " in spot.name))
        child.settle()
    assert sizes == [(2, 2), (2, 3), (3, 3), (3, 4)]


def test_the_daily_and_the_journey_are_as_they_were(child):
    child.win()
    child.press("space")
    child.settle()
    hold_the_menu(child)
    child.click("Home", "Today's puzzles", "Play")
    assert (child.app.screens.look.picture, "0 moves" in child.text) == (None, True)
    child.press("m", "return")
    assert targets(child) == (1, 3)
    child.press("n")
    child.settle()
    assert child.app.screens.look.picture and "0 moves" not in child.text
    assert child.game.board.size == (2, 3)


def test_an_adult_leaves_by_the_keyboard_too(child):
    child.win()
    child.press("ctrl+f10")
    child.click("Leave the child's game")
    assert ("Home" in child.text, "Next: 2×3" in child.text) == (True, True)


def test_a_relaxed_game_shows_no_figures_and_no_records(launch):
    player = launch("--size", "3")
    player.session.choose("relaxed", True)
    player.press("left", "right")
    during = player.text
    player.win()
    for word in ("move", "0:0", "ecord", "best"):
        assert word not in during + player.text


def test_a_child_can_win_a_tray_that_was_made_for_them(launch):
    player = pasted(launch, CORNER)
    player.session.choose("relaxed", True)
    player.frame()
    player.win()
    assert ("Well done!" in player.text, player.session.notices.current) == (True, None)
