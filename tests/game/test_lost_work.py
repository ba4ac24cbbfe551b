"""Whatever a slip of the hand takes away can be had back."""

from functools import partial
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from game.app import App
from game.rules.elsewhere import game_from_elsewhere
from game.storage.storage import Storage
from solver.notation import read_puzzle
from solver.pictures.files import Picture

BEGUN = ["left", "right", "up", "down"] * 3


def shelf(player):
    player.settle()
    return player.session.storage.saves.earlier(50).result(60)


@pytest.mark.parametrize("leave", ["r", "n", "rr", "rn"])
@pytest.mark.parametrize("back", ["b", "z"])
@pytest.mark.exhaustive
def test_an_attempt_at_a_level_comes_back(launch, leave, back):
    player = launch("--size", "3")
    player.press(*BEGUN)
    player.quit()
    player = launch("--level", "japan")
    player.press("up", "down", "down")
    attempt = player.game.board, player.game.history.moves
    assert attempt[1]
    player.press(*leave, back)
    player.settle()
    assert (player.level.id, player.game.board, player.game.history.moves) == (
        "japan",
        *attempt,
    )


def test_a_retried_attempt_is_kept_until_the_level_is_won(launch):
    player = launch("--level", "japan")
    player.press("up", "down", "r")
    player.quit()
    player = launch()
    assert [game.origin.level.id for game in shelf(player)] == ["japan"]
    player.win()
    assert shelf(player) == []


@pytest.mark.parametrize("keys", [BEGUN[:4], BEGUN])
def test_undo_after_new_returns_to_the_game_and_its_clock(launch, keys):
    player = launch("--size", "3")
    player.press(*keys)
    game, seconds = player.game, player.game.clock.read(player.time)
    player.press("n")
    player.frame(100)
    player.click("Undo")
    assert (player.game is game, game.marks, shelf(player)) == (True, set(), [])
    assert game.clock.read(player.time) == pytest.approx(seconds, abs=0.1)


def test_undo_stays_in_a_game_that_has_been_begun(launch):
    player = launch("--size", "3")
    player.press(*BEGUN, "n", *BEGUN[:4])
    game = player.game
    player.press(*"z" * 6)
    assert (player.game is game, game.history.moves) == (True, 0)


def test_undo_does_not_take_back_a_dnf(launch):
    player = launch("--size", "3")
    player.press("k", *BEGUN, "n")
    game = player.game
    player.press("z")
    assert player.game is game


@pytest.mark.exhaustive
def test_removing_a_picture_needs_two_separate_clicks_and_can_be_undone(launch, data, tmp_path):
    Image.effect_noise((300, 200), 60).save(tmp_path / "photo.png")
    player = launch()
    player.play_with(tmp_path / "photo.png")
    player.press("i", "+")
    player.flush()
    (file,) = data.glob("album/*.png")
    content, crop = file.read_bytes(), player.app.screens.gallery.crop
    player.click_fast(player.pixel("Remove from the album"))
    player.flush()
    assert file.exists()
    player.frame(1)
    player.click("Really remove it?")
    player.flush()
    assert not file.exists()
    player.press("escape", "i")
    player.click("Undo")
    player.flush()
    assert (file.read_bytes(), player.app.screens.gallery.crop) == (content, crop)
    assert player.session.settings.picture == file.stem


@given(st.lists(st.tuples(st.sampled_from([0, 1]), st.sampled_from("abc"), st.integers(1, 4))))
def test_two_windows_keep_each_others_crops_keys_and_lessons(tmp_path_factory, changes):
    folder = tmp_path_factory.mktemp("data")
    windows = Storage(folder), Storage(folder)
    settings = [storage.settings.load() for storage in windows]
    for storage in windows:  # both have opened before the player changes anything
        storage.saves.earlier(0).result(60)
    expected = {}
    for number, letter, zoom in changes:
        name, own = f"{letter}{number}", settings[number]
        expected[name] = zoom
        own.picture_crops = own.picture_crops | {name: [0.5, 0.5, zoom]}
        own.keys = own.keys | {name: str(zoom)}
        own.learned = [*own.learned, name]
        for setting in ("picture_crops", "keys", "learned"):
            windows[number].settings.save(setting, getattr(own, setting))
        windows[number].saves.earlier(0).result(60)
    for storage in windows:
        storage.close()
    stored = windows[0].settings.load()
    assert {name: crop[2] for name, crop in stored.picture_crops.items()} == expected
    assert {name: int(key) for name, key in stored.keys.items()} == expected
    assert set(stored.learned) == set(expected)


def test_a_game_from_elsewhere_and_its_picture_outlast_a_retry_and_a_bringing_back(launch, data):
    def read(board):
        picture = player.app.screens.gallery.keep_for_game(Picture((8, 8), bytes(192)))
        player.session.begin(game_from_elsewhere(read_puzzle(board), (), picture=picture))
        return player.game

    player = launch()
    first = read("1 2 3/4 5 6/0 7 8")
    player.press("r", "b")
    player.settle()
    second = read("1 2 3/0 5 6/4 7 8")
    assert [game.origin.picture for game in shelf(player)] == [first.origin.picture]
    assert (data / "pictures" / f"{first.origin.picture}.png").exists()
    player.press("n")
    read("0 2 3/1 5 6/4 7 8")
    player.press("up", "b")
    player.settle()
    assert (player.game.board, shelf(player)[0].history.moves) == (second.board, 1)


def broken(*_):
    raise KeyError("a fault")


@pytest.mark.parametrize("where", ["hint", "advance"])
def test_an_error_in_a_command_or_a_frame_is_told_and_the_game_goes_on(launch, where):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.app.report = partial(App.report, player.app)
    with mock.patch.object(player.session, where, broken):
        player.queue_key("h")
        player.press("left", "h")
    player.frame()
    assert (player.game.history.moves, "a fault" in player.text) == (1, True)


def test_a_screen_that_cannot_be_drawn_is_left(launch):
    player = launch()
    player.app.report = partial(App.report, player.app)
    player.press("f1")
    with mock.patch.object(player.app.screens.screen, "draw", broken):
        player.press("tab", "tab", "tab")
    assert (player.screen, "a fault" in player.text) == ("play", True)
