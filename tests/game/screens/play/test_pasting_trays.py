"""Copying and pasting trays and their moves."""

import pytest

from tests.checks import run
from tests.game.screens.common import CORNER, pasted


def test_a_tray_and_its_solution_are_copied_and_pasted(launch):
    player = launch("--level", "the-doorway")
    player.press("ctrl+c")
    line = player.clipboard
    player.press("space")
    player.until(lambda: player.playback)
    player.press("ctrl+shift+c")
    moves = player.clipboard
    for texts in ([line, moves], [run("solve", "--tray", line).stdout]):
        player.press("n")
        for text in texts:
            player.paste(text)
        player.until(lambda: player.game.solved, 0.3)
        assert (player.level.id, player.game.history.moves) == ("the-doorway", 5)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tray A.A/... goal A../...", "in two or more parts"),
        ("tray AB/CD goal BA/..", "has no gap"),
        ("tray A./.. goal A./..", "solved already"),
        (f"{CORNER}\nA:DD", "Move 1 (A:DD) is illegal."),
    ],
)
def test_a_bad_paste_leaves_the_game_as_it_was(launch, text, words):
    player = pasted(launch, text)
    assert (words in player.text, player.level) == (True, None)


def test_a_pasted_jam_needs_no_word_about_rails(launch):
    player = pasted(launch, "IBBx../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM")
    assert "x is taken for a wall." in player.text
    assert player.level.par == 60


@pytest.mark.parametrize(
    ("text", "words"),
    [("A:R A:L " * 3000, "limited to 20,000 characters"), ("あ" * 10**7, "limit of 1 MB")],
    ids=["moves", "text"],
)
def test_a_huge_paste_is_refused(launch, text, words):
    player = pasted(launch, CORNER)
    player.paste(text)
    assert (words in player.text, player.playback) == (True, None)
