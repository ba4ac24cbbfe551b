"""A tour of every screen, which looks for text that is cut off or overlaps."""

import re
import shutil
from itertools import combinations

import pygame
import pytest

from game.rules.journey import Milestone, chapters
from game.rules.modes import MODES
from game.screens.journey.milestones import milestone_screen
from game.screens.search.step_through import running_code
from solver import language
from solver.board import Size
from solver.language import tr
from solver.notation import read_board
from tests.checks import ROOT, exhaustive, numbered_screenshot
from tools.messages import template, write


def tour(player):
    """Visits every screen in its fullest state, yielding a name at each."""
    yield "first launch"
    player.press("l", "up", "left", "down", "right", "z", "h")
    player.until(lambda: player.session.coach.hint is not None)
    player.frame(1)
    yield "play"
    player.click("Need help?")
    yield "ladder"
    player.press("escape", "f2")
    yield "home"
    player.press("escape", "l", "u")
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
    player.click("More keys")
    yield "rarer keys"
    player.press("o")
    player.click("Keys")
    yield "rebinding"
    player.click("More keys")
    yield "rebinding the rarer keys"
    for tab in ("Playing", "Speed", "Advanced"):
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
    player.until(lambda: tr("proved") in player.text)
    yield "search"
    player.click("By depth")
    yield "depths"
    player.click("In all", "bfs")
    yield "a method's solution"
    player.press("escape", "b", *".....")
    yield "step-through"
    player.click("Example")
    player.press("k")
    yield "ranks"
    player.press("space")
    player.until(lambda: any(spot.name == "Step 0" for spot in player.app.ui.hotspots), 0.3)
    yield "stepped"
    yield from tour_of_modes(player)


def tour_of_modes(player):
    def start(mode, side):
        player.app.screens.to_game()
        player.session.dealer.new_game(Size(side, side), MODES[mode], boards=12)
        player.frame(1)

    player.app.screens.to_game()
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
    player.press("left", "right", "u")
    player.settle()
    yield "a detour"
    player.click("Need help?")
    yield "a level's ladder"
    player.click("Hint")
    player.win()
    player.frame(3)
    yield "level result"
    for milestone in Milestone:
        player.app.screens.push(milestone_screen(player.app.screens, milestone, chapters()[9]))
        player.move((1, 1))
        yield milestone.name
        player.press("escape")
    player.press("m")
    player.click("classics", "jiezu-xiandeng")
    yield "tray"
    player.press("e")
    player.settle()
    yield "tray editor"
    player.press("right")
    player.click("Rails", "My puzzles")
    player.settle()
    yield "my puzzles"
    player.click(tr("More for {name}", name=tr("Puzzle {number}", number=1)), "Rename")
    yield "a new name"
    player.press("escape")
    player.click("Make a puzzle")
    player.click("Goal")
    yield "empty tray"
    player.drop(ROOT / "assets" / "pictures" / "dusk.jpg")
    yield "fitting a frame"
    player.press("return")
    yield "tracing"
    player.app.screens.open("chooser")
    player.move((1, 1))
    player.click("Klotski")
    yield "a new Klotski"
    player.click("Start")
    player.settle()
    yield "a fresh tray"
    player.win()
    player.frame(3)
    yield "a fresh tray's result"
    player.press("t")
    player.settle()
    yield "tallies"
    player.press("escape", "e")
    player.settle()
    player.click("Step by step")
    player.until(lambda: player.playback)
    yield "following a tray"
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
    player.click("Time/5")
    yield "average"
    player.press("escape")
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
    player.until(lambda: player.playback)
    yield "follow"
    player.session.choose("relaxed", True)
    player.press("escape")
    start("classic", 2)
    yield "relaxed"
    player.win()
    player.frame(3)
    yield "relaxed result"


VOWELS = str.maketrans("aeiouAEIOU", "àéîöûÀÉÎÖÛ")
NOT_TRANSLATED = re.compile(  # names, keys, and code
    r"Slidewise|English|Space|Enter|Esc|Tab|PgUp|PgDn|Home|End|Shift|Backspace|Ctrl\+\S+"
    r"|\b[A-Z]\b|idastar|rows|solver/bfs.py|\de\+\d"
)


def make_up_a_language(folder):
    """English with accents on its vowels, and a tenth longer. Its dates are in Russian."""

    def accented(text):
        parts = re.split(r"({.*?}|%\(\w+\)s)", text)
        parts[::2] = [part.translate(VOWELS) for part in parts[::2]]
        return "".join(parts) + "´" * (len(text) // 10)

    catalogue = template()
    catalogue.locale, catalogue.fuzzy = "ru", False
    for message in catalogue:
        if message.id:
            many = message.pluralizable
            message.string = [accented(message.id[1])] * 3 if many else accented(message.id)
    write(catalogue, folder / "ru.po")


@pytest.mark.parametrize(
    ("window", "side", "text_size", "code"),
    [
        exhaustive((640, 480), 10, "largest", "en"),
        ((1000, 720), 3, "normal", "ru"),
        exhaustive((600, 1000), 4, "normal", "en"),
        exhaustive((1920, 1080), 3, "largest", "ja"),
    ],
)
def test_no_text_is_cut_off_or_overlaps_or_is_left_unmarked(
    launch, window, side, text_size, code, tmp_path, monkeypatch
):
    if code == "ru":
        make_up_a_language(tmp_path)
        shutil.copy(language.FOLDER / "ja.po", tmp_path)
        monkeypatch.setattr(language, "FOLDER", tmp_path)
    player = launch("--size", str(side), "--seed", "1")
    player.session.settings.language = code
    player.session.choose("text_size", text_size)
    player.session.choose("search_figures", True)
    player.resize(window)
    unfinished = [tr(each) for each in ("Getting ready…", "Measuring…", "Choose a file…")]
    code_lines = [line.strip() for line in running_code().values()]
    for name in tour(player):
        texts = [(text, rect.inflate(-2, -rect.h // 3)) for text, rect in player.app.ui.texts]
        for text, rect in texts:
            assert pygame.Rect(0, 0, *window).contains(rect), (name, text)
            assert not text.endswith("…") or text.endswith(tuple(unfinished)), (name, text)
        for text in [*(text for text, _ in texts), *(spot.tip for spot in player.app.ui.hotspots)]:
            assert "。 " not in text, (name, text)
            if code == "ru" and text not in code_lines:
                assert not re.search("(?i)[aeiou]", NOT_TRANSLATED.sub("", text)), (name, text)
        for (a, first), (b, second) in combinations(texts, 2):
            assert not first.colliderect(second), (name, a, b)
