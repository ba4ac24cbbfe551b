"""Watching another game, on a desktop that the test draws."""

import re
import sys
from random import Random
from threading import Event
from unittest import mock

import mss
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from game.desktop import docking, window
from game.desktop.screen import Desktop
from game.screens.assistant import lookout
from game.screens.assistant.watcher import Watcher, boards_on
from game.screens.parts.gallery import picture_of
from solver.board import Size, follow
from solver.pictures import reading
from solver.tiles.goals import preset
from solver.tiles.paths import from_directions
from solver.tiles.puzzle import TilePuzzle
from solver.tiles.shuffles import shuffled
from tests.checks import ROOT, exhaustive, numbered_screenshot, run
from tests.game.screens.common import carry
from tests.player import PATIENCE, DrawnDesktop
from tools.benchmark.pictures import screenshot

GOAL = preset(Size(3, 3))
BOARD, OTHER = (shuffled(GOAL, Random(seed)) for seed in (1, 2))


@pytest.fixture
def desktop(monkeypatch):
    desktop = DrawnDesktop()
    monkeypatch.setattr(lookout, "Desktop", lambda: desktop)
    return desktop


def game(board, corner=(20, 40)):
    return numbered_screenshot(board).reduce(2), corner


def until(player, condition):
    player.until(condition, 0.1)


def watch(launch):
    player = launch()
    player.press("x", "return")
    return player


def records(player):
    return player.session.storage.records.everything().result()


def the_way(player):
    until(player, lambda: "step " in player.text)
    player.press("ctrl+shift+c")
    return from_directions(player.clipboard, player.game.board)[0][1:]


def test_from_the_button_through_a_slip_to_the_win_and_a_new_shuffle(launch, desktop, data):
    desktop.show(game(BOARD))
    player = launch()
    player.press("x")
    assert desktop.grabs == 0
    player.press("return")
    way = the_way(player)
    assert (player.game.board, "Watching your screen" in player.text) == (BOARD, True)
    assert not window.place().colliderect(20, 40, 290, 550)
    slip = next(cell for cell in player.game.puzzle.neighbours()[BOARD.blank] if cell != way[0])
    board = follow(BOARD, [slip])
    desktop.show(game(board))
    until(player, lambda: player.game.board == board)
    assert re.search(r"Slide \d \w+", player.text)
    way = the_way(player)
    for first in range(0, len(way), 3):
        board = follow(board, way[first : first + 3])
        desktop.show(game(board))
        until(player, lambda board=board: player.game.board == board)
    assert "Solved!" in player.text
    assert player.title == f"Slidewise 3×3 · {len(way) + 1} moves · solved"
    desktop.show(game(OTHER))
    until(player, lambda: player.game.board == OTHER)
    desktop.show(game(GOAL), game(BOARD, (400, 40)))
    until(player, lambda: "Solved!" in player.text)
    player.click("Watch another")
    until(player, lambda: player.game.board == BOARD)
    player.press("escape")
    assert (player.screen, window.size()) == ("play", [1000, 720])
    player.quit()
    assert (list(data.rglob("*.png")), list(data.glob("earlier/*"))) == ([], [])
    player = launch()
    assert (player.screen, records(player)) == ("play", [])


@pytest.mark.exhaustive
@pytest.mark.parametrize("relaunches", [False, True])
@pytest.mark.parametrize(("watched_moves", "recorded"), [(0, 1), (1, 0)])
def test_a_game_finished_here_is_recorded_only_if_no_move_was_watched(
    launch, desktop, relaunches, watched_moves, recorded
):
    desktop.show(game(BOARD))
    player = watch(launch)
    way = the_way(player)
    board = follow(BOARD, way[:watched_moves])
    desktop.show(game(board))
    until(player, lambda: player.game.board == board)
    player.press("escape")
    if relaunches:
        player.quit()
        player = launch()
    player.click(*way[watched_moves:])
    assert player.title == f"Slidewise 3×3 · {len(way)} moves · solved"
    player.quit()
    assert len(records(launch())) == recorded


@pytest.mark.parametrize("left", [20, 400])
def test_the_steps_for_a_traced_tray_dock_beside_it(launch, desktop, left):
    board = pygame.Rect(left, 100, 180, 180)
    desktop.show((Image.new("RGB", board.size, "blue"), board.topleft))
    player = watch(launch)
    until(player, lambda: "It is a Klotski" in player.text)
    player.click("It is a Klotski or a traffic jam")
    until(player, lambda: player.screen == "fit")
    width, height = desktop.whole.size
    corners = board.topleft, board.bottomright
    player.drag(*(player.pixel("Picture", x / width, y / height) for x, y in corners))
    player.press("return")
    player.frame(1)
    for cells in (12, 13), (9, 15):
        carry(player, *cells, size=(6, 6))
    player.click("Step by step")
    until(player, lambda: "step 1 of 2" in player.text)
    assert window.place().colliderect(board.inflate(120, 0))
    assert not window.place().colliderect(board)
    player.press("escape")
    assert window.size() == [1000, 720]


def test_it_does_not_look_while_our_window_is_out_of_sight(launch, desktop):
    desktop.show(game(BOARD))
    player = watch(launch)
    board = follow(BOARD, the_way(player)[:1])
    with mock.patch.object(window, "is_in_sight", lambda: False):
        player.frame()
        grabs = desktop.grabs
        desktop.show(game(board))
        for _ in range(100):
            player.frame(0.1)
        assert desktop.grabs <= grabs + 1  # a look may have been under way
    until(player, lambda: player.game.board == board)


def test_a_search_that_waited_for_its_turn_does_not_look_once_we_are_out_of_sight(
    launch, desktop, monkeypatch
):
    def in_turn(work, stop):
        waiting.set()
        hidden.wait(PATIENCE)
        try:
            return work()
        finally:
            searched.set()

    waiting, hidden, searched = Event(), Event(), Event()
    monkeypatch.setattr(lookout, "in_turn", in_turn)
    desktop.show(game(BOARD))
    player = watch(launch)
    until(player, waiting.is_set)
    with mock.patch.object(window, "is_in_sight", lambda: False):
        player.frame()
        hidden.set()
        until(player, searched.is_set)
        assert desktop.grabs == 0
    until(player, lambda: player.game.board == BOARD)


@pytest.mark.exhaustive
def test_it_waits_while_covered_and_finds_a_moved_window(launch, desktop):
    desktop.show(game(BOARD))
    player = watch(launch)
    board = follow(BOARD, the_way(player)[:2])
    desktop.show(game(BOARD), (Image.new("RGB", (200, 600), "white"), (0, 0)))
    until(player, lambda: "The board cannot be seen." in player.text)
    desktop.show(game(board, (433, 101)))
    until(player, lambda: "step " in player.text)
    assert (player.game.board, player.game.history.moves) == (board, 2)


@pytest.mark.exhaustive
def test_with_two_puzzles_the_player_chooses_and_the_other_never_takes_over(launch, desktop):
    desktop.show(game(BOARD), game(OTHER, (400, 40)))
    player = watch(launch)
    until(player, lambda: "Which puzzle?" in player.text)
    player.click("Puzzle 2")
    chosen = player.game.board
    the_way(player)
    desktop.show(game(OTHER, (400, 40)) if chosen == BOARD else game(BOARD))
    until(player, lambda: "cannot be seen" in player.text)
    grabs = desktop.grabs
    until(player, lambda: desktop.grabs > grabs + 300)
    assert (player.game.board, "cannot be seen" in player.text) == (chosen, True)


@pytest.mark.exhaustive
def test_our_own_window_is_never_the_puzzle(launch, desktop, monkeypatch):
    player = launch()
    desktop.show((picture_of(player.app.ui.surface).as_image(), (0, 0)))
    monkeypatch.setattr(window, "place", lambda: pygame.Rect(0, 0, 1000, 720))
    player.press("x", "return")
    until(player, lambda: "No puzzle is in view." in player.text)


@pytest.mark.exhaustive
def test_the_first_move_shows_which_cell_is_the_gap(launch, desktop, monkeypatch):
    def shown(board):
        picture = Image.open(ROOT / "assets" / "pictures" / "reef.jpg")
        return screenshot(picture, TilePuzzle(board, GOAL), 0.02, Random(1)).reduce(2), (40, 40)

    def misled(image, frame):
        odds = gap_odds(image, frame).clip(-9, 2)
        odds[wrong] = 12
        return odds

    gap_odds = reading.gap_odds
    wrong = next(cell for cell in range(9) if GOAL.size.steps(cell, BOARD.blank) > 1)
    monkeypatch.setattr(reading, "gap_odds", misled)
    desktop.show(shown(BOARD))
    player = watch(launch)
    until(player, lambda: "Please check" in player.text)
    board = follow(BOARD, TilePuzzle(BOARD, GOAL).neighbours()[BOARD.blank][:1])
    desktop.show(shown(board))
    until(player, lambda: player.game.board == board)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS would ask for leave first")
def test_where_it_may_not_look_it_says_why_and_offers_pasting(launch, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    player = watch(launch)
    until(player, lambda: "Wayland" in player.text)
    assert (player.screen, "Paste a screenshot" in player.text) == ("elsewhere", True)


def test_the_flag_takes_no_board():
    assert "--screen takes its board" in run("--screen", "--size", 3).stderr


def test_a_shuffled_board_is_not_left_for_another_with_the_same_tiles(desktop):
    def sighted():
        found = boards_on(desktop.image, desktop.whole, pygame.Rect(0, 0, 0, 0), [])
        return sorted(found, key=lambda each: each.place.x)

    desktop.show(game(BOARD))
    watcher = Watcher(desktop, sighted()[0], GOAL)
    desktop.show(game(OTHER), game(BOARD, (400, 40)))
    watcher.look_around([])
    assert not watcher.takes_up(sighted()[1])
    assert watcher.look().shuffled == OTHER


@given(st.integers(0, 1500), st.integers(0, 700), st.integers(120, 500))
def test_the_window_docks_near_the_board_and_never_on_it(x, y, side):
    monitor = pygame.Rect(0, 0, 1920, 1080)
    board = pygame.Rect(x, y, side, side).clamp(monitor)
    place = docking.beside([pygame.Rect(-800, 0, 800, 600), monitor], board)
    assert monitor.contains(place) and not place.colliderect(board)
    assert place.colliderect(board.inflate(300, 0)) and place.w >= min(side, 320)


def unsure_game(board):
    return numbered_screenshot(board, smudged=[board.tiles.index(t) for t in (3, 7)]).reduce(2), (
        20,
        40,
    )


def test_a_question_can_be_refused_and_ends_when_its_board_goes(launch, desktop):
    desktop.show(unsure_game(BOARD))
    player = watch(launch)
    until(player, lambda: "Yes, that is it" in player.text)
    player.click("No")
    until(player, lambda: "No puzzle is in view." in player.text)
    player.click("Look again")
    until(player, lambda: "Yes, that is it" in player.text)
    desktop.show()
    until(player, lambda: "No puzzle is in view." in player.text)


@pytest.mark.parametrize("way_back", ["return", exhaustive("escape")])
def test_a_correction_goes_back_to_watching(launch, desktop, way_back):
    desktop.show(unsure_game(BOARD))
    player = watch(launch)
    until(player, lambda: "Correct it" in player.text)
    player.click("Correct it")
    for tile in (3, 7):
        player.click(f"Cell {BOARD.tiles.index(tile)}")
        player.press(str(tile))
    player.press(way_back)
    the_way(player)
    assert (player.screen, player.game.board) == ("screen", BOARD)


@pytest.mark.exhaustive
@pytest.mark.parametrize("is_won", [True, False])
def test_an_unsure_new_game_is_offered_after_a_win_or_on_looking_again(launch, desktop, is_won):
    near = follow(GOAL, [7])
    desktop.show(game(near))
    player = watch(launch)
    the_way(player)
    if is_won:
        desktop.show(game(GOAL))
        until(player, lambda: "Solved!" in player.text)
    other = shuffled(preset(Size(4, 4)), Random(1))
    desktop.show((unsure_game(other)[0], (850, 60)))
    if not is_won:
        until(player, lambda: "Look again" in player.text)
        player.click("Look again")
    until(player, lambda: "Yes, that is it" in player.text)


@pytest.mark.skipif(sys.platform == "win32", reason="there, SDL leaves a dummy window as it is")
def test_full_screen_is_left_for_watching_and_comes_back(launch, desktop):
    player = launch()
    player.press("f11", "x", "return")
    until(player, lambda: window.size() == [320, 480])
    player.press("f11")
    assert window.size() == [320, 480]
    player.press("escape")
    player.frame(1)
    assert window.is_enlarged() and player.session.settings.window_size in ([], [1000, 720])


def test_a_screen_that_has_shrunk_is_measured_again(monkeypatch):
    def grabber():
        def grab(region):
            if region["left"] + region["width"] > width:
                raise mss.ScreenShotError("a dump of the protocol")
            size = region["width"], region["height"]
            return mock.Mock(size=size, raw=b"\xff" * 4 * size[0] * size[1])

        return mock.Mock(monitors=[{"left": 0, "top": 0, "width": width, "height": 50}], grab=grab)

    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setattr("game.desktop.screen._check_permission", lambda: None)
    monkeypatch.setattr("mss.MSS", grabber)
    width = 100
    screen = Desktop()
    width = 60
    image = screen.grab(screen.whole)
    assert (screen.whole.w, image.getpixel((59, 0)), image.getpixel((60, 0))) == (
        60,
        (255,) * 3,
        (0,) * 3,
    )
