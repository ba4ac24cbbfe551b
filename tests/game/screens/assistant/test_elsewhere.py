import re
import threading
import time
from random import Random

import numpy as np
import pygame
import pytest
from PIL import Image

from game.desktop import dialogs
from game.screens.assistant.number_check import NumberCheck
from game.screens.parts.gallery import picture_of
from solver.board import Size, follow
from solver.engines import Request
from solver.notation import read_board
from solver.pictures import reading
from solver.pictures.frame import Frame, box_corners
from solver.pictures.numbers import Numbers
from solver.runner import run as run_search
from solver.runtime.progress import Result
from solver.tiles.goals import preset
from solver.tiles.paths import straight_to
from solver.tiles.shuffles import shuffled
from tests.checks import HARDEST_3X3, ROOT, numbered_screenshot
from tests.game.screens.common import carry, pasted
from tests.trays import KLOTSKI

BOARD = shuffled(preset(Size(4, 4)), Random(5))
PICTURE = ROOT / "assets" / "pictures" / "reef.jpg"
KEYS = {1: "left", -1: "right", 3: "up", -3: "down"}  # by the blank's step on a 3×3


@pytest.fixture
def screenshot(tmp_path):
    """The puzzle fills from 0.3 to 0.7 across, and from 0.1 to 0.9 down."""
    picture, screen = Image.open(PICTURE).resize((400, 400)), Image.new("RGB", (1000, 500), "white")
    screen.paste("black", (300, 50, 700, 450))
    for cell, tile in enumerate(BOARD.tiles):
        if tile:
            y, x = (100 * n for n in divmod(tile - 1, 4))
            piece = picture.crop((x + 2, y + 2, x + 98, y + 98))
            screen.paste(piece, (302 + cell % 4 * 100, 52 + cell // 4 * 100))
    screen.save(tmp_path / "screenshot.png")
    return tmp_path / "screenshot.png"


@pytest.fixture
def numbered(tmp_path):
    numbered_screenshot(BOARD).save(tmp_path / "numbered.png")
    return tmp_path / "numbered.png"


def framed(launch, screenshot):
    player = launch()
    player.click("Home", "Puzzle assistant")
    player.drop(screenshot)
    return player


def test_from_a_screenshot_to_the_last_step_across_a_relaunch(launch, screenshot):
    player = framed(launch, screenshot)
    player.click("Cell 0", "Cell 10")
    assert ("mixed up" in player.text, "as far as it can" in player.text) == (True, True)
    player.click("Cell 0", "Cell 10", "Step by step")
    player.until(lambda: "step 1 of" in player.text)
    player.frame(9)
    assert (player.game.board, player.session.settings.picture) == (BOARD, "none")
    player.press("space", "space", "space", "backspace")
    board = player.game.board
    player.quit()
    player = launch()
    player.settle()
    assert (player.screen, player.game.board, "step 3 of" in player.text) == ("follow", board, True)
    assert player.app.screens.look.picture
    player.until(lambda: player.press("space") or "Solved!" in player.text)
    assert player.game.solved


def test_paste_glance_enter_and_be_led_by_itself(launch, numbered):
    player = launch()
    player.drop(numbered)
    assert "Every tile was read" in player.text
    player.press("return")
    player.until(lambda: "step 1 of" in player.text)
    assert (player.game.board, player.session.settings.picture) == (BOARD, "none")
    tile, way = re.search(r"Slide (\d+) (\w+)", player.text).groups()
    player.press("p", "+")
    player.frame(1.4)
    assert "step 1 of" in player.text
    player.frame(0.2)
    step = player.game.board.tiles.index(int(tile)) - BOARD.tiles.index(int(tile))
    assert step == {"up": -4, "down": 4, "left": -1, "right": 1}[way]
    player.until(lambda: "Solved!" in player.text, 0.8)


@pytest.mark.exhaustive
def test_a_photo_with_no_puzzle_is_offered_to_play_with_and_asks_for_corners(launch):
    player = launch()
    player.drop(PICTURE)
    assert player.text.index("Play with it") < player.text.index("Solve the puzzle in it")
    player.click("Solve the puzzle in it")
    player.press("return")
    assert (player.screen, "No puzzle was found" in player.text) == ("elsewhere", True)


def test_someone_who_is_lost_goes_on_from_a_new_screenshot_to_the_same_goal(launch, tmp_path):
    player = launch("--board", HARDEST_3X3, "--goal", "blank-first")
    player.press("ctrl+f")
    player.until(lambda: "step 1 of" in player.text)
    board = shuffled(preset(Size(3, 3)), Random(1))
    numbered_screenshot(board).save(tmp_path / "lost.png")
    player.drop(tmp_path / "lost.png")
    player.press("return")
    assert (player.screen, player.game.board, player.game.puzzle.goal.blank) == ("follow", board, 0)


@pytest.mark.exhaustive
def test_one_click_or_key_corrects_a_tile(launch, tmp_path):
    hidden = sorted(BOARD.tiles.index(tile) for tile in (6, 12))
    numbered_screenshot(BOARD, hidden).save(tmp_path / "smudged.png")
    doubtful = [BOARD.tiles[cell] for cell in sorted([*hidden, BOARD.blank])]
    for by_click in (True, False):
        player = framed(launch, tmp_path / "smudged.png")
        assert "Check the marked tiles" in player.text
        for tile in doubtful[:2]:  # the third then follows
            if "This tile is" in player.text:
                player.click(str(tile or "Gap")) if by_click else player.press(*str(tile))
        player.press("return")
        assert player.game.board == BOARD
        player.press("escape")
        player.quit()


def test_the_marked_tiles_are_visited_in_reading_order():
    costs = 20 * (1 - np.eye(16)[list(BOARD.tiles)])
    costs[np.ix_([1, 3, 9, 10], [BOARD.tiles[cell] for cell in (1, 3, 9, 10)])] = 1
    frame = Frame.of(box_corners(0, 0, 400, 400), BOARD.size)
    check = NumberCheck(reading.NumberReading(frame, Numbers(BOARD.size, costs)))
    for cell in (1, 3, 9):  # the last then follows
        assert check._cell == cell
        check.actions()["it-is-right"].run()
    assert check._cell is None


@pytest.mark.exhaustive
def test_dragging_a_corner_finds_the_size_and_reads_again(launch, numbered):
    player = framed(launch, numbered)
    player.click("Size", "Width 5")
    player.press("escape")
    player.settle()
    assert ("5×4" in player.text, "Every tile" in player.text) == (True, False)
    x, y = player.pixel("top-left")
    player.drag((x, y), (x + 5, y - 4))
    player.press("return")  # it waits for the reading
    player.until(lambda: player.screen == "follow")
    assert player.game.board == BOARD


@pytest.mark.exhaustive
def test_the_finished_picture_can_be_added(launch, screenshot, monkeypatch):
    monkeypatch.setattr(dialogs, "choose_file", lambda *_: PICTURE)
    player = framed(launch, screenshot)
    player.click("Cell 0", "Cell 10", "Size", "Add the finished picture")
    player.settle()
    player.press("escape", "return")
    assert player.game.board == BOARD


def test_tiles_from_2_to_16_are_named_as_they_are_printed(launch, tmp_path):
    board = follow(preset(Size(4, 4), "blank-first"), [1, 2, 6])
    names = [str(tile + 1) if tile else "" for tile in board.tiles]
    numbered_screenshot(board, names=names).save(path := tmp_path / "taquin.png")
    player = launch()
    player.drop(path)
    assert "The gap ends in place of 1." in player.text
    player.press("return")
    player.until(lambda: "Slide 7 down" in player.text)
    player.quit()
    player = launch()
    player.press("space")
    assert "Slide 3, 2 right" in player.text


def test_a_shorter_plan_is_taken_up_beyond_the_steps_in_view(launch, monkeypatch):
    def slow(request, stop, progress):
        progress.offer(Result(run_search(Request(request.puzzle, "human")).path))
        while not stop.cancelled:
            time.sleep(0.01)
        stop.check()

    monkeypatch.setattr("solver.job.run_shared", slow)
    player = launch("--size", "4", "--seed", "1")
    player.press("ctrl+f")
    player.until(lambda: player.session.job.best_so_far())
    player.time += 9
    player.app.frame()
    first = player.game.shown_path.path
    player.until(lambda: len(player.game.shown_path.path) < len(first))
    path = player.game.shown_path.path
    assert path[:5] == first[:5] and player.game.puzzle.is_solved_by(path)


def test_a_run_is_one_step_and_reads_in_a_small_window(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.resize((300, 380))
    player.press("ctrl+f")
    player.until(lambda: "Slide 7, 8 left In that order · step 1 of 1" in player.text)
    assert min(rect.h for _, rect in player.app.ui.texts) >= 11
    player.press("escape")
    player.quit()
    assert launch().screen == "play"


@pytest.mark.exhaustive
def test_nobody_loses_their_place_in_a_playback(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("space")
    player.until(lambda: player.playback)
    player.press("home", ".", ".", ".")
    path = player.playback.path
    player.press(KEYS[path[4] - path[3]])
    assert (player.playback.step, player.playback.playing) == (4, False)
    wrong = next(
        c for c in range(9) if len(straight_to(c, player.game.board)) == 1 and c not in path[3:6]
    )
    player.click(wrong)
    assert (player.playback, "left the solution" in player.text) == (None, True)
    player.quit()
    player = launch()
    player.press("z")
    assert player.playback.step == 4
    player.click(wrong, path[4])  # astray, and slid back
    player.press(",", "space")
    player.until(lambda: player.game.solved, 0.3)
    assert player.playback.path == path


def test_a_game_that_arrives_late_closes_the_follow_view(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("ctrl+f")
    player.session.dealer.new_game(Size(5, 5))
    player.click((1, 1))
    assert (player.screen, player.game.marks, player.game.following) == ("play", set(), False)


@pytest.mark.exhaustive
def test_pictures_that_are_replaced_while_they_wait_are_never_read(launch, numbered, monkeypatch):
    begun, go_on, read = [], threading.Event(), reading.read_all

    def held_up(image):
        begun.append(image.size)
        go_on.wait(60)
        return read(image)

    monkeypatch.setattr(reading, "read_all", held_up)
    player = launch()
    for path in [PICTURE] * 5 + [numbered]:
        player.post(pygame.DROPFILE, file=str(path))
        player.frame()
        player.until(lambda: begun and len(player.session.tasks.awaited) == 1)
    go_on.set()
    player.settle()
    assert len(begun) == 2
    assert player.screen == "elsewhere"


@pytest.mark.parametrize(
    ("board", "verdict", "ending"),
    [
        ("1 2 3 4/5 6 7 8/9 0 11 12/13 10 15 14", "cannot be solved", "Swap 14 and 15"),
        ("4 1 2 3/5 0 6 7/8 9 10 11/12 13 14 15", "with the gap first?", "Solved!"),
    ],
)
def test_a_toy_is_led_as_far_as_it_goes_and_keeps_its_finished_top_row(
    launch, tmp_path, board, verdict, ending
):
    numbered_screenshot(read_board(board)).save(tmp_path / "board.png")
    player = launch()
    player.drop(tmp_path / "board.png")
    assert verdict in player.text
    player.press("return")
    player.until(lambda: player.press("space") or player.game.solved)
    assert (ending in player.text, player.game.history.moves) == (
        True,
        3 if "Swap" in ending else 2,
    )


def test_a_typed_toy_that_cannot_be_solved_names_its_two_tiles_after_a_relaunch(launch):
    player = launch()
    player.press("e")
    player.paste("1 2 3/4 0 6/8 5 7")
    player.click("Step by step")
    player.quit()
    player = launch()
    player.until(lambda: player.press("space") or player.game.solved)
    assert (str(player.game.board), "Swap 7 and 8" in player.text) == ("1 2 3/4 5 6/8 7 0", True)
    player.press("escape")
    assert ("solved" in player.title, "Lift out 7 and 8" in player.text) == (False, True)
    player.press("n")
    assert player.game.puzzle.goal == preset(Size(3, 3))


@pytest.mark.parametrize("slips", [["down"], ["down", "right", "down", "left", "up"]])
def test_space_goes_on_after_a_wrong_slide(launch, slips):
    player = launch("--board", "1 2 3/4 5 6/7 0 8")
    player.press("ctrl+f")
    player.until(lambda: "step 1 of 1" in player.text)
    player.press(*slips)
    board = player.game.board
    player.press("space")
    assert player.game.board != board
    player.until(lambda: player.press("space") or "Solved!" in player.text, 0.1)


@pytest.mark.exhaustive
def test_each_paste_takes_the_place_of_the_last(launch, screenshot, data):
    player = launch("--board", HARDEST_3X3)
    for _ in range(2):
        player.press("x")
        player.drop(screenshot)
        player.press("return")
        player.until(lambda: "step 1 of" in player.text)
        player.press("space")
    shelf = player.session.storage.saves.earlier(9).result(60)
    assert [str(game.board) for game in shelf] == [str(read_board(HARDEST_3X3))]
    assert len(list(data.glob("pictures/*"))) == 1
    assert player.app.screens.look.numbers
    player.click("Hide the numbers")
    player.press("escape")
    assert (player.app.screens.look.numbers, "TILES TO MOVE" in player.text) == (False, False)


@pytest.mark.exhaustive
def test_a_picture_is_rolled_dragged_back_kept_and_known_next_time(launch, screenshot):
    player = framed(launch, screenshot)
    player.click("Roll the picture left", "Undo")
    assert "The pieces fit" in player.text
    player.click("Roll the picture right", "Roll the picture down")
    assert "The pieces fit" not in player.text
    player.drag(player.pixel("Cell 10"), player.pixel("Cell 5"))
    player.settle()
    assert "The pieces fit" in player.text
    player.click("Cell 0", "Cell 1", "Cell 2", "Cell 3", "Keep the picture")
    player.settle()
    assert "The picture is kept" in player.text
    player.press("return")
    corrected = player.game.board
    player.quit()
    player = launch()
    player.press("escape")
    player.drop(screenshot)
    assert "You kept this picture" in player.text
    player.click("Roll the picture left", "Roll the picture down")
    assert "You kept this picture" not in player.text
    player.click("Undo", "Undo")
    assert "You kept this picture" in player.text
    player.press("return")
    assert player.game.board == corrected != BOARD


@pytest.mark.exhaustive
def test_a_picture_with_two_boards_offers_the_choice(launch, tmp_path):
    other = shuffled(preset(Size(3, 3)), Random(2))
    both = Image.new("RGB", (1160, 1100))
    both.paste(numbered_screenshot(BOARD))
    both.paste(numbered_screenshot(other), (580, 0))
    both.save(tmp_path / "both.png")
    assert not reading.is_sure(reading.read(both))
    player = launch()
    player.drop(tmp_path / "both.png")
    player.click(max(player.pixel("Puzzle 1"), player.pixel("Puzzle 2")))
    player.press("return")
    assert player.game.board == other


@pytest.mark.exhaustive
@pytest.mark.parametrize("words", ["--seed 1", "--level express", "--level knot"])
@pytest.mark.parametrize("theme", ["wood", "light", "dark", "contrast"])
def test_our_own_window_is_left_out_of_a_screenshot(launch, theme, words):
    player = launch(*words.split())
    player.session.choose("theme", theme)
    player.resize((1000, 720))
    ours = picture_of(player.app.ui.surface).as_image()
    desktop = Image.new("RGB", (1300, 800), "teal")
    desktop.paste(ours, (290, 40))
    assert reading.read(desktop).puzzle.start == player.game.board
    desktop.paste(numbered_screenshot(BOARD).reduce(2))
    assert [each.puzzle.start for each in reading.read_all(desktop)] == [BOARD]


@pytest.mark.parametrize("tray", ["ABC/DEF/GH. goal BC./.../...", ".AB/CDE/FGH goal .../.../..A"])
@pytest.mark.exhaustive
def test_a_screenshot_is_not_led_to_the_goal_of_a_tray_of_its_size(launch, tmp_path, tray):
    board = read_board(HARDEST_3X3)
    numbered_screenshot(board).save(tmp_path / "three.png")
    player = launch()
    player.paste(f"tray {tray}")
    player.press("space")
    player.until(lambda: player.playback)
    player.press("space", "x")
    player.drop(tmp_path / "three.png")
    player.press("return")
    assert (player.game.puzzle.start, player.game.puzzle.goal) == (board, preset(board.size))


def test_lead_me_goes_on_after_a_slip(launch):
    player = pasted(launch, KLOTSKI)
    player.press("ctrl+f")
    player.until(lambda: player.playback)
    carry(player, 19, 17)
    for _ in range(90):
        player.press("space")
    assert player.game.solved
