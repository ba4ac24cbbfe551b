"""A tour of every screen, which looks for text that is cut off or overlaps."""

from itertools import combinations

import pygame
import pytest

from game.rules.modes import MODES
from solver.board import Size
from solver.notation import read_board
from tests.checks import ROOT, numbered_screenshot


def tour(player):
    """Visits every screen in its fullest state, yielding a name at each."""
    player.press("l", "up", "left", "down", "right", "z", "h")
    player.until(lambda: player.session.coach.hint is not None)
    player.frame(1)
    yield "play"
    player.press("l", "u")
    yield "guide"
    player.press("u")
    player.click("Menu")
    yield "menu"
    player.press("escape")
    player.click("Size and difficulty")
    yield "sizes"
    player.press("escape", "space")
    player.until(lambda: player.playback)
    player.press(*"......")
    player.frame(1)
    yield "playback"
    player.press("end", ",", "escape", "h", "h")
    player.until(lambda: player.game.solved)
    player.settle()
    player.frame(1)
    yield "win"
    player.press("v")
    player.settle()
    yield "review"
    player.click("By stage")
    yield "stages"
    player.press("escape", "n", "up", "down", "n", "up", "down", "p")
    yield "paused"
    player.press("p")
    for key, name in [
        ("g", "new"),
        ("t", "records"),
        ("j", "daily"),
        ("i", "picture"),
        ("o", "settings"),
        ("?", "help"),
    ]:
        player.press(key)
        player.settle()
        player.settle()
        yield name
    player.click("Keys")
    yield "keys"
    player.press("o")
    player.click("Keys")
    yield "rebinding"
    for tab in ("Play", "Speed", "Advanced"):
        player.click(tab)
        yield tab
    player.click("Look")
    player.press("escape", "k")
    player.settle()
    yield "focus view"
    player.press("k", "x")
    yield "elsewhere"
    player.drop(ROOT / "assets" / "pictures" / "dusk.jpg")
    yield "no puzzle"
    player.press("escape")
    smudged = numbered_screenshot(read_board("8 6 7/2 5 4/3 0 1"), smudged=(0, 1))
    smudged.save(path := player.session.storage.folder / "screenshot.png")
    player.drop(path)
    yield "pasted"
    player.press("return")
    yield "check"
    player.press("c")
    yield "course"
    player.click("The trapped tile")
    yield "demonstration"
    player.press("space")
    yield "practice"
    player.press("e")
    player.click(*[cell for cell in range(3) if player.game.board.tiles[cell]][:2])
    yield "editor"
    player.press("f")
    player.until(lambda: " proved" in player.text)
    yield "search"
    player.click("By depth")
    yield "depths"
    player.press("b", *".....")
    yield "step-through"
    player.press("k")
    yield "ranks"
    player.press("space")
    player.until(lambda: "ZERO-POSITION" in player.text, 0.3)
    yield "stepped"
    yield from tour_of_modes(player)


def tour_of_modes(player):
    def start(mode, side):
        player.app.screens.home()
        player.session.dealer.new_game(Size(side, side), MODES[mode], boards=12)
        player.frame(1)

    player.app.screens.home()
    player.press("m")
    player.settle()
    yield "map"
    player.click("summit", "garden")
    yield "level"
    player.press("space")
    player.until(lambda: player.playback)
    yield "level's solution"
    player.press("end", "return", "m")
    player.click("rings", "a-whole-row")
    yield "level with a tip"
    player.press("h")
    player.win()
    player.frame(3)
    yield "level result"
    start("marathon", 2)
    while not player.game.outcome:
        player.win()
    player.frame(3)
    yield "run result"
    start("blind", 3)
    player.press("up", "down")
    player.frame(1)
    yield "blind"
    player.press("return")
    player.frame(3)
    yield "dnf"
    player.press("k")
    for _ in range(6):
        start("classic", 2)
        player.win()
    player.settle()
    yield "session"
    player.press("k", "t")
    player.settle()
    yield "history"
    player.press("j", "return")
    player.win()
    player.frame(3)
    yield "daily result"
    player.press("j")
    player.settle()
    player.settle()
    yield "streak"
    start("classic", 3)
    player.press("ctrl+f")
    player.until(lambda: "step 1 of" in player.text)
    yield "follow"


@pytest.mark.parametrize(
    ("window", "side", "text_size"),
    [
        ((640, 480), 10, "largest"),
        ((1000, 720), 3, "normal"),
        ((600, 1000), 10, "normal"),
        ((1920, 1080), 3, "largest"),
    ],
)
def test_no_text_is_cut_off_or_overlaps(launch, window, side, text_size):
    player = launch("--size", str(side), "--seed", "1")
    player.session.choose("text_size", text_size)
    player.resize(window)
    for name in tour(player):
        texts = [(text, rect.inflate(-2, -rect.h // 3)) for text, rect in player.app.ui.texts]
        for text, rect in texts:
            assert pygame.Rect(0, 0, *window).contains(rect), (name, text)
            waits = any(word in text for word in ("Getting ready", "Measuring", "Choose a file"))
            assert waits or not text.endswith("…"), (name, text)
        for (a, first), (b, second) in combinations(texts, 2):
            assert not first.colliderect(second), (name, a, b)
