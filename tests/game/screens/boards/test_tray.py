"""Moving a tray's pieces with the mouse and the keys."""

import math
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from game.screens.boards.carrying import Carried
from solver.trays.moves import moves_of
from solver.trays.reading import read_tray
from solver.trays.text import rows_of
from tests.game.screens.common import CORNER, carry, pasted, targets


def rows(player):
    return rows_of(player.game.history.state)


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
    assert targets(player) == (None, 3)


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
    assert player.session.keeper.progress["give-way"] == (2, True, 4)


def test_with_one_gap_each_arrow_slides_a_tile(launch):
    player = pasted(launch, "tray ABC/DE. goal BA./... faces HI./...")
    player.press("right", "down", "left")
    assert rows(player) == "AC./DBE"
