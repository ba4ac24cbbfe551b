"""Changing the keys."""

from game.commands import REBINDABLE, clashes, keys_of
from game.rules.game import Mark
from tests.checks import HARDEST_3X3
from tests.game.screens.common import BEGUN


def test_rebinding_shows_a_clash_and_help_follows(launch):
    player = launch("--board", HARDEST_3X3)
    player.click("Home", "Settings", "Keys", "undo")
    player.press("h")
    assert ("already the key for Hint" in player.text, keys_of("undo")[0]) == (True, "z")
    player.press("h")
    player.quit()
    player = launch()
    player.press("down", "down", "z", "h", "f1")
    player.click("Keys")
    assert (player.game.history.moves, player.game.marks) == (1, {Mark.TYPED})
    assert "H Undo" in player.text
    player.click("Home", "Settings", "Keys", "Reset all keys")
    assert (keys_of("hint"), keys_of("undo")[0]) == (["h"], "z")


def test_a_notice_offers_a_button_even_for_a_command_with_no_key(launch):
    player = launch("--size", "3")
    player.session.choose("keys", {"solve": ""})
    player.press("ctrl+shift+c")
    button = player.app.ui.hotspots[-1]
    player.click(tuple(round(v * player.app.ui.scale) for v in button.box.centre))
    assert (button.name, Mark.SOLVER in player.game.marks) == ("Solve", True)


def test_with_the_keys_for_speed_no_stray_key_interrupts_a_solve(launch):
    player = launch("--size", "3")
    player.click("Home", "Speed-solving")
    assert not [(id, key) for id in REBINDABLE for key in keys_of(id) if clashes(id, key)]
    game = player.game
    player.press(*BEGUN)
    slides = list(game.history.full_path)
    player.press(*"qertyuiopfghjklzxcvbnm1234567890?", "return", "escape")
    assert (player.game, game.history.full_path, game.marks, game.paused) == (
        game,
        slides,
        set(),
        False,
    )
    player.press("space")
    assert (player.screen, player.game is game, player.game.marks) == ("play", False, set())
