"""Drawing a tray in the editor, and sharing it."""

import pygame
import pytest
from PIL import Image

from game.desktop import fonts
from tests.checks import ROOT, exhaustive
from tests.game.screens.common import CORNER, carry, pasted
from tests.trays import KLOTSKI


def test_a_drawn_tray_is_judged_shared_and_followed(launch):
    player = launch()
    player.press("e")
    player.click("Pieces and letters")
    for cells in [(1, 6), (0, 4), (3, 7), (8, 12), (9, 10), (11, 15), (13,), (14,), (16,), (19,)]:
        carry(player, *cells, size=(4, 5))
    assert "Set the goal" in player.text
    player.click("Goal")
    carry(player, 1, 13, size=(4, 5))
    player.settle()
    assert "Solvable in 81 moves" in player.text
    player.click("Wall")
    carry(player, 17, size=(4, 5))
    assert "Set the goal" in player.text
    player.press("ctrl+z", "ctrl+c")
    assert player.clipboard == "tray BAAC/BAAC/DEEF/DGHF/I..J goal ..../..../..../.AA./.AA."
    player.click("Rails")
    player.settle()
    assert "Not solvable" in player.text
    player.click("Undo", "Step by step")
    player.until(lambda: player.playback)
    assert "step 1 of 81" in player.text
    player.press(*["space"] * 81)
    assert "Solved!" in player.text


@pytest.mark.parametrize(
    "name", ["ANNA", "ゴール", *map(exhaustive, ["Charlotte", "はな", "ルーシー", "空"])]
)
def test_a_parent_spells_a_name_and_a_friend_plays_it(launch, name):
    player = launch()
    player.click("Home", "Make a puzzle")
    if name == "ANNA":
        player.press(*"anna")
    else:
        player.paste(name)
    player.click("Shuffle")
    player.until(lambda: "Solvable in" in player.text)
    player.press("ctrl+c", "escape")
    player.paste(player.clipboard)
    player.settle()
    par = player.level.par
    player.quit()
    player = launch()
    player.win()
    pieces = sorted(player.game.history.state.pieces, key=lambda p: p.at)
    assert "".join(piece.face for piece in pieces) == name.upper()
    assert player.game.history.moves == par > min(len(name), 3)


def test_a_doubtful_goal_is_asked_for_in_the_editor(launch):
    player = pasted(launch, "..HIDD/..HI.J/.rrG.J/BB.GEE/CCLL../FFAA..")
    assert "Which car must get out, r or A?" in player.text
    carry(player, 13, 16, size=(6, 6))
    player.settle()
    assert "Solvable in 9 moves" in player.text


def test_the_usual_chinese_pieces_can_be_drawn_in_a_message(launch):
    player = pasted(launch, "赵曹曹马/张曹曹黄/赵关关马/黄甲乙丙/丁..张")
    assert "Piece 赵 is in two or more parts, the first at row 1, column 1." in player.text
    font = pygame.font.Font(ROOT / "assets" / "fonts" / "NotoSansJP-Regular.otf", 20)
    assert fonts.lacking(font, "赵曹马张黄关甲乙丙丁卒兵娘父母") == 0


def test_a_drawing_outlives_quitting_and_the_editing_of_another_tray(launch):
    player = pasted(launch, CORNER)
    player.press("e")
    player.click("New")
    player.press(*"anna", "ctrl+c")
    drawn = player.clipboard
    player.quit()
    player = launch("--level", "klotski")
    player.press("e")
    player.settle()
    player.click("Rails", "My puzzles")
    player.settle()
    lines = [entry.lines[0] for entry in player.session.my_puzzles.entries]
    assert lines[0].startswith(f"tray {KLOTSKI}") and lines[1:] == [drawn, CORNER]
    assert "Still being drawn" in player.text
    player.click("ANNA")
    player.press("ctrl+c")
    assert (player.screen, player.clipboard) == ("tray-editor", drawn)


@pytest.mark.parametrize(
    ("name", "faces"),
    [
        ("Charlotte", "CHARLOTTE/........./........."),
        ("Mary Jane", "MARY/JANE/...."),
        ("Jo O'Brien-Li", "JO..../OBRIEN/LI..../......"),
    ],
)
def test_the_tray_fits_a_name_and_breaks_it_only_at_spaces(launch, name, faces):
    player = launch()
    player.click("Home", "Make a puzzle")
    if "'" in name:
        player.paste(name)
    else:
        player.press(*(letter.lower().strip() or "space" for letter in f"{name}xx"))
        player.press("backspace", "backspace")
    player.press("ctrl+c")
    assert player.clipboard.endswith(f"faces {faces}")


def test_a_word_that_is_too_long_is_refused(launch):
    player = launch()
    player.click("Home", "Make a puzzle")
    player.paste("Wolfeschlegelstein")
    assert "each of its words 12" in player.text and "Draw a piece" in player.text


@pytest.mark.parametrize(
    ("height", "drags", "steps"),
    [
        (400, [(1, 6), (0, 4), (3, 7), (8, 12), (9, 10), (11, 15), (13,), (14,), (16,), (19,)], 81),
        (320, [(12, 13), (8, 14), (20, 22)], 2),
    ],
    ids=["klotski", "traffic"],
)
def test_a_screenshot_is_traced_and_followed(launch, tmp_path, height, drags, steps):
    screenshot = Image.new("RGB", (800, 600), "white")
    screenshot.paste("blue", (200, 100, 520, 100 + height))
    screenshot.save(path := tmp_path / "other game.png")
    player = launch()
    player.press("x")
    player.drop(path)
    player.click("It is a Klotski or a traffic jam")
    corners = (200 / 800, 100 / 600), (520 / 800, (100 + height) / 600)
    player.drag(*(player.pixel("Picture", *corner) for corner in corners))
    player.press("return")
    player.frame(1)
    size = (4, 5) if height == 400 else (6, 6)
    assert player.app.ui.surface.get_at(player.cell(0, size))[:3] == pytest.approx(
        (0, 0, 255), abs=4
    )
    for cells in drags:
        carry(player, *cells, size=size)
    player.click("Step by step")
    player.until(lambda: player.playback)
    assert f"step 1 of {steps}" in player.text


def test_home_opens_the_players_own_drawing_and_e_the_puzzle_in_hand(launch):
    player = launch("--level", "gridlock")
    player.press("e")
    player.settle()
    assert "Solvable in 28 moves" in player.text
    player.click("Home", "Make a puzzle")
    player.settle()
    assert "Draw a piece" in player.text


def test_the_goal_tool_shows_a_home_that_other_pieces_cover(launch):
    def colour():
        player.frame(1)
        return player.app.ui.surface.get_at(player.cell(13, (4, 5)))

    player = launch("--level", "klotski")
    player.press("e")
    before = colour()
    player.click("Goal")
    assert colour() != before
