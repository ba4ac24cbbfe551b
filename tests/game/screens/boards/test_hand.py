"""How tiles and pieces answer to the pointer, and how that sounds."""

import json
from unittest import mock

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.screens.boards.tray_view import TrayView
from game.ui.board.view import BoardView
from tests.game.screens.common import NEAR, carry


@pytest.fixture
def heard(monkeypatch):
    sounds = []
    monkeypatch.setattr("game.desktop.sound.Sounds.play", lambda _, *sound: sounds.append(sound))
    return sounds


def names(heard):
    return [name for name, _ in heard]


def drawn_tiles(player, seconds=0.0):
    """Each tile's column and row in the next frame, and the tiles that are lifted."""
    with mock.patch.object(BoardView, "draw", autospec=True, side_effect=BoardView.draw) as draw:
        player.post(pygame.WINDOWEXPOSED)
        player.frame(seconds)
    _, positions, _, _, _, held = draw.call_args_list[0].args
    return {tile: (x, y) for tile, x, y in positions}, held


def drawn_pieces(player, seconds=0.0):
    with mock.patch.object(TrayView, "draw_tray", autospec=True) as draw:
        player.post(pygame.WINDOWEXPOSED)
        player.frame(seconds)
    return draw.call_args_list[0].args[1::2]


def test_a_drag_lifts_and_carries_a_run_and_letting_go_slides_it(launch):
    player = launch("--board", NEAR)
    (x, y), (_, below) = player.cell(0), player.cell(3)
    player.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    player.move((x, (y + below) // 2))
    places, held = drawn_tiles(player, 1)
    assert (held, player.game.history.moves) == ({1, 4}, 0)
    assert [places[tile][1] for tile in (1, 4, 2)] == pytest.approx([0.5, 1.5, 0], abs=0.06)
    player.post(pygame.MOUSEBUTTONUP, pos=(x, (y + below) // 2), button=1)
    assert drawn_tiles(player)[0][1][1] == pytest.approx(0.5, abs=0.06)  # it goes on from there
    assert str(player.game.board) == "0 2 3/1 5 6/4 7 8"


@pytest.mark.parametrize("seconds", [0, 1])
def test_dragging_back_cancels_and_leaves_no_trace(launch, seconds):
    player = launch("--board", NEAR)
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.cell(7), button=1)
    player.move(player.cell(6))
    player.frame(seconds)
    player.post(pygame.MOUSEBUTTONUP, pos=player.cell(7), button=1)
    places, held = drawn_tiles(player, 1)
    assert (player.game.history.total_moves, places[7], held) == (0, (1, 2), set())


def test_no_fast_click_is_lost_however_the_pointer_slips(launch):
    player = launch("--size", "5", "--seed", "1")

    @given(
        st.lists(st.tuples(st.integers(-90, 90), st.integers(-90, 90), st.booleans()), max_size=4)
    )
    def click_about(slips):
        for across, down, in_one_frame in slips:
            blank = player.game.board.blank
            cell = blank + 1 if blank % 5 < 4 else blank - 1
            x, y = player.cell(cell)
            player.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
            if not in_one_frame:
                player.frame(0.1)
            player.post(pygame.MOUSEMOTION, pos=(x + across, y + down))
            player.post(pygame.MOUSEBUTTONUP, pos=(x + across, y + down), button=1)
            player.frame()
            assert player.game.board.blank == cell

    click_about()


def test_the_focus_view_moves_on_the_press(launch):
    player = launch("--board", NEAR)
    player.press("k")
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.cell(3), button=1)
    player.frame()
    assert player.game.history.moves == 1


def test_a_stored_choice_of_dragging_is_read_as_the_usual_one(launch, data):
    data.mkdir()
    (data / "settings.json").write_text(json.dumps({"version": 4, "pointer": "drag"}))
    player = launch()
    assert (player.session.settings.pointer, player.session.notices.current) == ("click", None)


@pytest.mark.parametrize("is_reduced", [False, True])
def test_a_blocked_tile_nudges_and_comes_to_rest(launch, heard, is_reduced):
    player = launch("--board", NEAR)
    player.session.choose("reduced_motion", is_reduced)
    player.click(2)
    assert (drawn_tiles(player, 0.03)[0][3] == (2, 0)) == is_reduced
    assert (drawn_tiles(player, 1)[0][3], names(heard)) == ((2, 0), ["blocked"])


def test_a_big_piece_lifts_and_is_nudged_once_by_what_stops_it(launch, heard):
    player = launch("--level", "green-light")
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.cell(12), button=1)
    for cell in (13, 14, 15):
        player.move(player.cell(cell))
    sliding, held = drawn_pieces(player)
    assert (held, 0 < sliding[held][1] < 0.055, names(heard)) == ("A", True, ["blocked"])


def test_a_win_sounds_the_piece_leaving_and_then_each_star_higher(launch, heard):
    player = launch("--level", "green-light")
    carry(player, 8, 20)
    player.win()
    assert names(heard) == ["big", "leave"]
    for _ in range(20):
        player.frame(0.1)
    assert names(heard)[2:] == ["star"] * 3
    assert [round(semitones) for _, semitones in heard[2:]] == [0, 4, 7]


def test_repeats_differ_a_little_in_pitch(launch, heard):
    launch("--board", NEAR).press(*["down", "up"] * 4)
    pitches = [semitones for _, semitones in heard]
    assert (len(set(pitches)), max(map(abs, pitches)) < 1) == (8, True)
