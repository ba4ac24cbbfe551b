"""Playing, drawing and sharing trays, through the real app."""

import math
import shutil
from random import Random

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.desktop import fonts
from game.screens import SCREENS
from game.screens.boards.carrying import Carried
from solver.trays.moves import moves_of
from solver.trays.reading import read_tray
from solver.trays.text import rows_of
from tests.checks import ROOT, run
from tests.trays import KLOTSKI

CORNER = "tray A.#/#../B.. goal .../.../..A"


def rows(player):
    return rows_of(player.game.history.state)


def carry(player, *cells, size=None):
    first, *later = (player.cell(cell, size) for cell in cells)
    player.frame(0.6)
    player.post(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
    for pixel in later:
        player.move(pixel)
    player.post(pygame.MOUSEBUTTONUP, pos=(later or [first])[-1], button=1)
    player.frame(0.5)


def pasted(launch, text):
    player = launch()
    player.paste(text)
    player.settle()
    return player


def test_one_drag_is_one_move_and_so_are_several_of_one_piece(launch):
    player = pasted(launch, CORNER)
    carry(player, 0, 1, 4)
    assert (rows(player), player.title) == ("..#/#A./B..", "Slidewise 3×3 · 1 move")
    carry(player, 4, 5)
    assert (rows(player), player.game.history.moves) == ("..#/#.A/B..", 1)
    carry(player, 5, 0)
    assert (player.game.history.moves, player.game.history.can_redo) == (0, False)
    carry(player, 6, 7)
    carry(player, 0, 8)
    assert player.title == "Slidewise 3×3 · 2 moves · solved"
    assert "The third star needs 1 move." in player.text


def test_a_piece_stops_against_its_neighbour_and_stays_on_its_rails(launch):
    player = launch("--level", "green-light")
    carry(player, 12, 17)
    carry(player, 12, 30)
    assert player.game.history.total_moves == 0
    carry(player, 14, 2)
    carry(player, 12, 17)
    player.frame(3)
    assert "That is the shortest way!" in player.text


@given(st.integers(0, 10**6))
def test_a_carried_piece_never_jumps_or_overlaps_and_ends_in_a_legal_place(seed):
    random = Random(seed)
    tray = read_tray("tray AA.#./A..../..B../#.... goal ...../...../...AA/...A.")
    piece = random.choice(tray.pieces)
    carried = Carried(tray, piece)
    for _ in range(6):
        carried.pull_to((random.uniform(-2, 6), random.uniform(-2, 6)))
        for _ in range(random.randint(1, 80)):
            before = carried.spot
            carried.advance(0.001)
            assert math.dist(before, carried.spot) < 0.051
            ys, xs = ({math.floor(v + 1e-6), math.ceil(v - 1e-6)} for v in carried.spot)
            assert all(piece.cells_at((y, x)) <= tray.gaps | piece.cells for y in ys for x in xs)
    carried.put_down()
    carried.advance(1)
    assert carried.spot == carried.place
    assert carried.place in (piece.at, *moves_of(tray, piece))


def test_a_click_moves_a_piece_with_one_way_and_otherwise_asks_for_a_gap(launch):
    player = launch("--level", "klotski")
    player.click(16)
    assert rows(player) == "ABBC/ABBC/DEEF/DGHF/..IJ"
    player.click(13)
    player.click(17)
    assert rows(player) == "ABBC/ABBC/DEEF/D.HF/.GIJ"
    player.click(16)
    assert (rows(player), player.game.history.moves) == ("ABBC/ABBC/DEEF/D.HF/G.IJ", 2)


def test_the_keyboard_can_do_it_all(launch):
    player = launch("--level", "make-way")
    player.press("tab", "tab", "left", "shift+tab", "down", "down")
    assert player.title == "Slidewise 4×4 · 2 moves · solved"
    player.press("return")
    assert player.level.id == "mind-the-step"


def test_space_hints_undo_and_resuming(launch):
    player = launch("--level", "klotski")
    player.press("space")
    player.until(lambda: player.game.history.moves == 3, 0.1)
    player.press("space", "z")
    before = rows(player)
    player.quit()
    player = launch()
    assert (rows(player), player.game.history.can_redo) == (before, True)
    player.press("space")
    player.until(lambda: player.game.solved, 1)
    assert player.title == "Slidewise 4×5 · 81 moves · solved"
    player = launch("--level", "give-way")
    player.press(*"h" * 8)
    player.until(lambda: player.game.solved)
    assert player.session.keeper.progress["give-way"] == (1, True, 4)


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
    player.click("Undo", "Lead me")
    player.until(lambda: player.playback)
    assert "step 1 of 81" in player.text
    player.press(*["space"] * 81)
    assert "Solved!" in player.text


def test_lead_me_goes_on_after_a_slip(launch):
    player = pasted(launch, KLOTSKI)
    player.press("ctrl+f")
    player.until(lambda: player.playback)
    carry(player, 19, 17)
    for _ in range(90):
        player.press("space")
    assert player.game.solved


@pytest.mark.parametrize("name", ["ANNA", "Charlotte", "はな", "ルーシー", "空", "ゴール"])
def test_a_parent_spells_a_name_and_a_friend_plays_it(launch, name):
    player = launch()
    player.click("Menu", "Edit a board", "Pieces and letters")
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


def test_trays_move_with_the_export(launch, tmp_path):
    player = pasted(launch, CORNER)
    player.win()
    player.quit()
    player = launch("--level", "the-lift")
    player.win()
    export = player.exported(tmp_path / "all.csv")
    player = launch()
    player.press("t")
    player.drop(export)
    assert "0 games, 1 Journey result and 1 other puzzle." in player.text
    player.press("escape", "m")
    player.settle()
    assert player.session.keeper.progress == {"the-lift": (3, False, 7)}


def test_a_level_is_won_wherever_the_gap_is(launch):
    player = launch("--level", "courtyard")
    player.win()
    assert (player.title.endswith("12 moves · solved"), player.game.board.blank) == (True, 7)


def test_stars_from_when_the_gap_had_to_be_parked_are_kept(launch, data, tmp_path):
    """The courtyard in 18 moves, The pillar in 18, and Anna with only its gap left to park."""
    shutil.copytree(ROOT / "tests" / "samples" / "v3-parked", data)
    for _ in range(2):
        player = launch()
        player.press("m")
        player.settle()
        earned = {id: best.stars for id, best in player.session.keeper.progress.items()}
        assert earned == {"courtyard": 3, "pillar": 2, "anna": 3}
        export = player.exported(tmp_path / "all.csv")
        player = launch()
        player.press("t")
        player.drop(export)
        player.quit()


@pytest.mark.parametrize("id", SCREENS)
def test_every_screen_opens_from_a_tray_of_ones_own(launch, id):
    player = pasted(launch, CORNER)
    player.app.screens.open(id)
    player.move((1, 1))
    player.press("escape", "escape")
    assert (player.screen, player.level.id) == ("play", "own")


def test_with_one_gap_each_arrow_slides_a_tile(launch):
    player = pasted(launch, "tray ABC/DE. goal BA./... faces HI./...")
    player.press("right", "down", "left")
    assert rows(player) == "AC./DBE"


def test_a_pasted_jam_needs_no_word_about_rails(launch):
    player = pasted(launch, "IBBx../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM")
    assert "x is taken for a wall." in player.text
    assert player.level.par == 60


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
    player.click("Clear")
    player.press(*"anna", "ctrl+c")
    drawn = player.clipboard
    player.quit()
    player = launch("--level", "klotski")
    player.press("e")
    player.settle()
    player.click("Rails", "Earlier drawing")
    player.press("ctrl+c")
    assert player.clipboard == drawn
    player.click("Earlier drawing")
    player.press("ctrl+c")
    assert player.clipboard.startswith(f"tray {KLOTSKI}") and player.clipboard.endswith("rails")
    player.click("Clear")
    player.quit()
    player = launch("--size", "3")
    player.click("Menu", "Edit a board", "Pieces and letters")
    player.settle()
    player.press("ctrl+c")
    assert (player.clipboard, "Earlier drawing" in player.text) == (drawn, False)


def test_each_hint_on_an_unsolvable_tray_says_so(launch, caplog):
    player = pasted(launch, "tray AA./... goal .../AA. rails")
    for _ in range(2):
        player.session.notices.dismiss()
        player.press("h")
        player.settle()
        assert "This tray cannot be solved" in player.text
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize(
    ("text", "words"),
    [("A:R A:L " * 3000, "limited to 20,000 characters"), ("あ" * 10**7, "limit of 1 MB")],
    ids=["moves", "text"],
)
def test_a_huge_paste_is_refused(launch, text, words):
    player = pasted(launch, CORNER)
    player.paste(text)
    assert (words in player.text, player.playback) == (True, None)
