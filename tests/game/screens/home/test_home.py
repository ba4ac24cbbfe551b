"""Home, and the ways to play that begin there."""

import pytest

from game.commands import keys_of
from tests.game.screens.common import BEGUN, CORNER, pasted

DOORS = {
    "Continue": "play",
    "Classic puzzle": "play",
    "Journey": "journey",
    "Today's puzzles": "daily",
    "Photos": "picture",
    "Learn": "learn",
    "Make a puzzle": "tray-editor",
    "Puzzle assistant": "elsewhere",
    "Speed-solving": "play",
    "A game for a child": "picture",
    "Watch it search": "step-through",
    "Race": "search",
    "Unfinished games": "chooser",
    "Records": "records",
    "Settings": "settings",
    "How to play": "help",
}


def test_everything_is_two_clicks_from_wherever_the_last_thing_led(launch):
    player = pasted(launch, CORNER)
    for name, screen in DOORS.items():
        player.click("Home", name)
        assert player.screen == screen, name


def test_back_leads_to_home_and_then_to_the_game(launch):
    player = launch()
    player.click("Logo", "Journey")
    seen = []
    for _ in range(3):
        player.press("escape")
        seen.append(player.screen)
    assert seen == ["home", "play", "play"]


def test_home_is_a_click_away_while_following_and_can_quit(launch):
    player = launch("--size", "3")
    player.press("ctrl+f")
    player.click("Home", "Quit")
    player.frame()
    assert not player.app.running


def test_the_classic_puzzle_has_numbers_and_its_notice_leads_back(launch):
    player = launch("--level", "japan")
    player.session.choose("picture", "reef")
    player.press(*BEGUN)
    player.click("Home", "Classic puzzle")
    player.settle()
    assert (player.title, player.app.screens.look.picture) == ("Slidewise 4×4 · 0 moves", None)
    assert player.spot("Dismiss").box.bottom <= player.spot("Board").box.y
    player.click("Go back to it")
    player.settle()
    assert player.level.id == "japan"


@pytest.mark.parametrize("way_out", [["Leave"], ["Home", "Journey", "Back", "Continue"]])
def test_one_choice_begins_speed_solving_and_one_ends_it(launch, way_out):
    player = launch("--level", "japan")
    settings = player.session.settings
    player.click("Home", "Speed-solving")
    assert (settings.pointer, keys_of("new"), "AO5" in player.text) == ("hover", ["space"], True)
    player.click("Size and difficulty", "3×3", "Size and difficulty", "Relay")
    assert player.game.name == "Relay 3×3"
    player.click(*way_out)
    assert (settings.pointer, keys_of("solve"), "AO5" in player.text) == ("click", ["space"], False)


def test_speed_solving_keeps_keys_of_the_players_own(launch):
    player = launch()
    player.session.choose("keys", {"undo": "q"})
    player.click("Home", "Speed-solving", "Leave")
    assert player.session.settings.keys == {"undo": "q"}


def test_a_childs_game_begins_only_when_it_is_played(launch):
    player = launch()
    player.click("Home", "A game for a child", "Back")
    assert (player.session.relaxed, player.session.settings.picture) == (False, "none")
    player.click("A game for a child", "Play")
    player.settle()
    assert (player.session.relaxed, player.game.puzzle.size) == (True, (2, 2))
    player.press("ctrl+f10")
    player.click("Home", "Classic puzzle")
    assert (player.session.relaxed, player.game.name) == (False, "Random 4×4")
