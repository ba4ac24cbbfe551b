"""Space, the search that it starts, and the playback of its solution."""

import threading

import pygame
import pytest

from game.rules.game import Mark
from solver.errors import StoppedError
from solver.job import Job
from tests.checks import DEPTH_80, HARDEST_3X3, KORF_1
from tests.game.screens.common import NEAR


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
    player.click("Home", "Settings", "Advanced", "IDA*", "Back", "Continue", "Solve")
    player.until(lambda: player.session.job.best_so_far())
    assert "Best so far" not in player.text
    player.frame(0.5)
    assert "Best so far" in player.text
    player.press("space")
    assert "Not proved shortest" in player.text
    assert player.playback.speed > 1
    player.press("end")
    assert player.game.solved


def test_space_solves_after_pasted_moves_have_ended(launch):
    player = launch("--board", NEAR)
    player.paste("D")
    assert player.title == "Slidewise 3×3 · 1 move"
    player.press("space")
    player.until(lambda: player.game.solved, 0.2)


def test_space_on_a_finished_game_says_what_comes_next(launch):
    player = launch("--board", "1 2 3/4 5 6/7 0 8")
    player.press("left", "space")
    assert "This game is over. Next puzzle" in player.text
    assert player.game.marks == {Mark.TYPED}


def test_stepping_a_solution_ends_a_pause(launch):
    player = launch("--board", "1 2 3/0 5 6/4 7 8")
    player.press("space")
    player.until(lambda: player.playback)
    player.press("home", "p", ".")
    assert (player.game.history.moves, player.game.paused) == (1, False)


def test_a_board_that_the_solver_finished_can_be_taken_over(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("space")
    player.until(lambda: player.playback)
    player.press("end", "z")
    assert (player.game.history.moves, player.game.outcome) == (30, None)
