import gc
import sys
import threading
import weakref

import pygame
import pytest

import solver
from game.rules.game import Mark
from solver.board import follow
from solver.errors import StoppedError
from solver.job import Job
from tests.checks import DEPTH_80, HARDEST_3X3, KORF_1, exhaustive

NEAR = "1 2 3/4 5 6/0 7 8"


def test_a_seed_repeats_a_shuffle(launch):
    boards = [launch("--seed", seed).game.board for seed in "112"]
    assert boards[0] == boards[1] != boards[2]
    assert boards[0].size == (4, 4)


def test_clicking_keys_undo_and_the_win(launch):
    player = launch("--board", NEAR)
    assert player.title == "Slidewise 3×3 · 0 moves"
    player.click(4, 0)
    assert (str(player.game.board), player.game.history.moves) == ("0 2 3/1 5 6/4 7 8", 2)
    undo = "ctrl+z" if sys.platform == "win32" else "cmd+z"  # the Windows key is the system's
    player.press("a", "right", "ctrl+z", "z", undo, "y")
    assert player.title == "Slidewise 3×3 · 2 moves"
    player.click("Undo", "Undo", 8)
    assert player.title == "Slidewise 3×3 · 2 moves · solved"
    assert "Solved!" in player.text
    player.press("escape", "right", "down", "z", "y", "h", "space")  # one key too many
    player.click(0, 7)
    player.paste("D")
    assert (player.app.running, player.title) == (True, "Slidewise 3×3 · 2 moves · solved")
    assert "Solved!" in player.text
    player.click("Menu", "Restart, for practice")
    assert (str(player.game.board), player.game.clock.read(player.time)) == (NEAR, 0)


def test_no_input_is_dropped_within_one_frame(launch):
    player = launch("--board", KORF_1)
    for key in ["up", "left", "down", "right"] * 25:
        player.queue_key(key)
    player.frame()
    assert player.game.history.moves == 100


@pytest.mark.parametrize(("board", "moves"), [(HARDEST_3X3, 31), (KORF_1, 57)])
def test_space_plays_the_shortest_solution_step_by_step(launch, board, moves):
    player = launch("--board", board)
    player.session.choose("search_figures", True)
    player.press("space")
    player.until(lambda: player.playback)
    title = "BFS" if moves == 31 else "BFS with pattern tables"
    assert f"Shortest: {moves} moves · {title} examined" in player.text
    seen = {player.game.history.moves}
    player.until(lambda: seen.add(player.game.history.moves) or player.game.solved, 0.1)
    assert seen >= set(range(1, moves + 1))
    assert player.title.endswith(f"{moves} moves · solved")
    assert "Solved!" not in player.text


def test_playback_controls_and_taking_over(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("space")
    player.until(lambda: player.playback)
    player.press("space", "home", ".", ".", ".", ",", "+", "=", "-")
    player.frame(5)
    assert (player.game.history.moves, player.playback.speed) == (2, 2)
    player.drag(player.pixel("Scrub"), player.pixel("Scrub", 0.999))
    assert player.game.solved
    player.press("ctrl+shift+c", "home", ".", "z")
    player.frame(5)
    assert (player.game.history.moves, player.playback.playing) == (0, False)
    player.press("ctrl+v")
    player.until(lambda: player.game.solved, 0.2)
    assert player.game.history.moves == 31


def test_a_drag_that_outlasts_its_playback_moves_nothing(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("space")
    player.until(lambda: player.playback)
    end = player.pixel("Scrub", 0.9)
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.pixel("Scrub"), button=1)
    player.press("z")
    moves = player.game.history.moves
    player.move(end)
    assert player.game.history.moves == moves > 0


@pytest.mark.parametrize("key", ["escape", "up", "n", "3", "r", "t"])
def test_an_interrupted_search_is_never_played(launch, key):
    player = launch("--board", DEPTH_80)
    player.press("space")
    job = player.session.job
    player.press(key)
    board = player.game.board
    player.until(lambda: job.answer.done())
    player.frame(2)
    assert (player.game.board, player.playback) == (board, None)
    with pytest.raises(StoppedError):
        job.answer.result()


def test_a_search_is_drawn_ten_times_a_second_which_leaves_it_the_processor(launch, monkeypatch):
    may_end = threading.Event()
    monkeypatch.setattr(Job, "_search", lambda job, work=Job._search: may_end.wait() and work(job))
    player = launch("--board", NEAR)
    player.press("space")
    player.until(lambda: player.session.job.best_so_far())
    player.frame(1.01)
    drawings = 0
    for _ in range(60):
        before = player.app.ui
        player.frame()
        drawings += player.app.ui is not before
    may_end.set()
    assert (drawings, "Searching" in player.text) == (10, True)
    player.until(lambda: player.playback)


def test_a_long_search_offers_its_best_so_far(launch):
    player = launch("--seed", "1", "--size", "7")
    player.click("Menu", "Settings", "Advanced", "IDA*", "Back", "Solve")
    player.until(lambda: player.session.job.best_so_far())
    assert "Best so far" not in player.text
    player.frame(0.5)
    assert "Best so far" in player.text
    player.press("space")
    assert "Not proved shortest" in player.text
    assert player.playback.speed > 1
    player.press("end")
    assert player.game.solved


@pytest.mark.parametrize("board", [exhaustive(HARDEST_3X3), KORF_1, "0 2 4 3/5 1 6 7"])
def test_following_hints_takes_the_shortest_number_of_moves(launch, board):
    player = launch("--board", board)
    player.press("h")
    player.until(lambda: player.session.coach.hint is not None)
    assert player.game.history.moves == 0
    player.until(lambda: player.press("h") or player.game.solved, seconds_a_frame=0.01)
    assert player.game.history.moves == solver.solve(board).moves
    assert Mark.HINT in player.game.marks


@pytest.mark.exhaustive
def test_hints_pressed_ahead_of_the_search_are_kept_and_end_at_the_goal(launch):
    player = launch("--size", "6", "--seed", "2")
    player.press("h", "h", "h", "h")
    player.until(lambda: player.game.history.moves == 2)
    for _ in range(2 * player.session.coach.route.moves):
        player.press("h")
    assert player.game.solved


@pytest.mark.exhaustive
def test_a_hint_one_move_from_the_goal_of_a_large_board(launch):
    player = launch("--board", "1 2 3 4 5 6 7/8 9 10 11 12 0 13")
    player.press("h", "h")
    player.until(lambda: player.game.solved)


def test_the_live_distance_is_always_for_the_board_on_screen(launch):
    player = launch("--board", KORF_1)
    player.click("More help", "Show the distance")
    player.until(lambda: "57 moves from solved" in player.text)
    distance = 57
    for key in ["up", "left", "down", "down", "right", "right", "up", "z"]:
        player.press(key)
        before, distance = distance, solver.solve(player.game.board).moves
        assert player.session.coach.route.moves >= distance
        player.until(lambda: "at most" not in player.text)
        assert (
            f"{distance} moves from solved {'closer' if distance < before else 'farther'}"
            in player.text
        )


def test_fast_play_does_not_starve_the_live_distance(launch):
    player = launch("--size", "8", "--seed", "1")
    player.press("l")
    player.until(lambda: player.press("left", "up", "right", "down") or player.session.coach.route)
    assert follow(player.game.board, player.session.coach.route.path[1:]) == player.game.puzzle.goal
    assert "at most" in player.text


def test_pausing_and_minimising_stop_the_clock_and_hide_the_board(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("down")
    player.frame(1)
    for hide in (lambda: player.queue_key("p"), lambda: player.post(pygame.WINDOWMINIMIZED)):
        hide()
        player.frame(0)
        player.frame(100)
        assert "Paused" in player.text
        player.click("Resume")
    player.press("?")
    player.frame(100)
    assert player.game.clock.read(player.time) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("size", [(640, 480), (1000, 720), (600, 1000)])
def test_the_clock_ticks_on_screen_with_no_input(launch, size):
    def pixels():
        return pygame.image.tobytes(player.app.ui.surface, "RGB")

    player = launch("--board", HARDEST_3X3)
    player.resize(size)
    player.press("down")
    player.settle()
    for _ in range(3):
        player.frame(1)
    for seconds in (1, 600, 4000):
        before = pixels()
        player.frame(seconds)
        ticked = pixels()
        player.post(pygame.WINDOWEXPOSED)
        player.frame(0)
        assert before != ticked == pixels()


def test_replaced_games_are_freed(launch):
    player, games = launch("--size", "3"), []
    for _ in range(10):
        games.append(weakref.ref(player.game))
        player.press("left", "right", "h", "n")
    player.press("left", "right")  # until a move is made, Undo can return to the last one
    player.settle()
    gc.collect()
    assert [game() for game in games] == [None] * 10


def test_a_held_key_repeats_until_it_is_released(launch):
    player = launch("--board", KORF_1)
    player.press(*["up", "left", "down", "right"] * 3)
    player.post(pygame.KEYDOWN, key=pygame.K_z)
    for seconds, moves in [(0, 11), (0.3, 11), (0.06, 10), (0.07, 9), (0.07, 8)]:
        player.frame(seconds)
        assert player.game.history.moves == moves
    player.post(pygame.KEYUP, key=pygame.K_z)
    player.post(pygame.KEYDOWN, key=pygame.K_UP)  # a slide does not repeat
    for _ in range(3):
        player.frame(1)
    assert player.game.history.moves == 9


def test_space_solves_after_pasted_moves_have_ended(launch):
    player = launch("--board", NEAR)
    player.paste("D")
    assert player.title == "Slidewise 3×3 · 1 move"
    player.press("space")
    player.until(lambda: player.game.solved, 0.2)


def test_undoing_and_redoing_a_win_stores_one_record(launch):
    player = launch("--size", "3")
    player.win()
    player.press(*"zy" * 5)
    player.quit()
    assert len(launch().session.storage.records.everything().result()) == 1


def test_drag_hover_and_inverted_arrows(launch):
    player = launch("--board", NEAR)
    player.click("Menu", "Settings", "Playing", "Drag", "The gap", "Back")
    x, y = player.cell(3)
    player.drag((x, y), (x, y + 30))
    assert player.game.history.moves == 0
    player.drag((x, y), player.cell(6))
    player.press("down")
    assert (str(player.game.board), player.game.history.moves) == (NEAR, 2)
    player.click("Menu", "Settings", "Hover", "Back")
    for cell in (7, 8, 5):
        player.move(player.cell(cell))
    assert player.game.solved
    player.quit()
    assert launch().session.settings.pointer == "hover"


def test_the_clipboard_and_dropped_files(launch, tmp_path):
    player = launch("--board", NEAR)
    player.press("down", "ctrl+c")
    assert player.clipboard == "1 2 3/0 5 6/4 7 8"
    game = player.game
    for text, message in [("1 2 2 0", "repeated"), ("2 1/3 0", "Swap tiles"), ("R3", "Move 1 (R)")]:
        player.paste(text)
        assert (player.game, game.history.moves, message in player.text) == (game, 1, True)
    player.paste("U2L")
    player.frame(1)
    assert "Move 2 (U) is illegal" in player.text
    assert str(player.game.board) == NEAR
    (tmp_path / "board.csv").write_text("1,2,3,4\n5,6,,7", encoding="utf-16")
    player.drop(tmp_path / "board.csv")
    assert player.title == "Slidewise 4×2 · 0 moves"
    player.drop(tmp_path)
    assert "Cannot read" in player.text


def test_a_menu_that_was_opened_for_one_game_does_not_act_on_the_next(launch, tmp_path):
    (tmp_path / "tray.txt").write_text("tray AB./C.. goal ..A/...")
    player = launch("--size", "3")
    player.click("More help")
    assert "Guide me" in player.text
    player.drop(tmp_path / "tray.txt")
    assert (player.level.id, "Guide me" in player.text) == ("own", False)


def test_nothing_plays_on_a_game_that_the_player_has_ended(launch):
    player = launch("--board", "8 6 7/2 5 4/3 0 1", "--mode", "blind")
    player.press("left")
    player.session.guide(True)
    player.session.declare()
    for start in (player.session.show_step, player.session.solve):
        start()
        assert (player.game.locked, player.session.automatic) == (True, False)
