"""Sliding tiles with the mouse and the keys."""

import sys

import pygame

from tests.game.screens.common import NEAR


def test_clicking_keys_undo_and_the_win(launch):
    player = launch("--board", NEAR)
    assert player.title == "Slidewise 3×3 · 0 moves"
    player.click(4, 0)
    assert (str(player.game.board), player.game.history.moves) == ("0 2 3/1 5 6/4 7 8", 2)
    undo = "ctrl+z" if sys.platform == "win32" else "cmd+z"  # the Windows key is the system's
    player.press("a", "right", "ctrl+z", "z", undo, "y")
    assert player.title == "Slidewise 3×3 · 2 moves"
    player.click("Undo", "Undo", 8)
    assert player.title == "Slidewise 3×3 · 2 moves · solved"
    assert "Solved!" in player.text
    player.press("escape", "right", "down", "z", "y", "h", "space")  # one key too many
    player.click(0, 7)
    player.paste("D")
    assert (player.app.running, player.title) == (True, "Slidewise 3×3 · 2 moves · solved")
    assert "Solved!" in player.text
    player.click("Menu", "Restart, for practice")
    assert (str(player.game.board), player.game.clock.read(player.time)) == (NEAR, 0)


def test_drag_hover_and_inverted_arrows(launch):
    player = launch("--board", NEAR)
    player.click("Home", "Settings", "Playing", "The gap", "Back", "Continue")
    x, y = player.cell(3)
    player.drag((x, y), player.cell(6))
    player.press("down")
    assert (str(player.game.board), player.game.history.moves) == (NEAR, 2)
    player.click("Home", "Settings", "Hover", "Back", "Continue")
    for cell in (7, 8, 5):
        player.move(player.cell(cell))
    assert player.game.solved
    player.quit()
    assert launch().session.settings.pointer == "hover"


def test_a_held_key_suspends_hovering(launch):
    player = launch("--board", NEAR)
    player.session.choose("pointer", "hover")
    player.post(pygame.KEYDOWN, key=pygame.K_LSHIFT)
    player.move(player.cell(3))
    player.post(pygame.KEYUP, key=pygame.K_LSHIFT)
    assert player.game.history.moves == 0
    player.move(player.cell(7))
    assert player.game.history.moves == 1
