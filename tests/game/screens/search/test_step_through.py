"""Watching BFS step by step."""

from copy import deepcopy

import pytest

import solver
from game.rules.game import Mark
from game.screens.search.step_through import EXAMPLE, StepThrough
from game.settings import Settings
from solver.tiles.cantor import rank


def test_the_step_through(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.press("f", "b")
    player.click("Example")
    player.press(".", ".")
    assert "Repeat" in player.text
    assert "×1 board = queue.popleft()" in player.text
    assert "×8! +" not in player.text
    player.click("Cantor rank")
    assert "×8! +" in player.text
    player.press("space")
    player.until(lambda: "ZERO-POSITION SEQUENCE" in player.text, 0.3)
    assert "0 1 4 5 8" in player.text


def test_a_solution_leads_to_stepping_through_its_own_4x4(launch):
    player = launch("--board", "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15")
    player.press("space")
    player.until(lambda: player.playback)
    player.click("Details", "Watch it search")
    assert f"{rank(player.game.puzzle.start.tiles):,}" in player.text
    player.press("space")
    player.until(lambda: "12 13 14 15" in player.text.partition("ZERO-POSITION")[2][:60], 0.3)


def test_the_steps_stop_where_memory_would_run_out_and_say_why(launch, monkeypatch):
    monkeypatch.setattr("game.screens.search.step_through.MOST_BOARDS", 3000)
    player = launch("--seed", "1")
    player.press("ctrl+b", "+", "+", "space")
    player.until(lambda: "Memory would run out" in player.text, 0.1)
    assert Mark.SOLVER not in player.game.marks


def test_stepping_back_retraces_every_state_of_the_step_through():
    def state():
        return deepcopy(
            (steps.bfs.queue, steps.bfs.parents, [layer for layer in steps.layers if layer]),
        ), (steps.current, steps.children, steps.depth, steps.examined, steps.repeats)

    steps, states = StepThrough(EXAMPLE, lambda: 0, Settings()), []
    for _ in range(2):
        while not steps.bfs.found:
            states.append(state())
            steps.step()
        while states:
            steps.step_back()
            assert state() == states.pop()


@pytest.mark.parametrize("board", ["4 1 3/7 2 5/8 0 6", "1 2 3 4/5 0 6 8/9 10 7 11/13 14 15 12"])
def test_watching_bfs_gives_the_count_that_the_race_has(launch, board):
    player = launch("--board", board)
    player.press("ctrl+b")
    player.click("Fastest", "Run")
    player.until(lambda: "Parent links" in player.text, 0.1)
    raced = solver.solve(board, method="plain").expanded
    assert f"Boards examined: {raced}." in player.text or f"count {raced}." in player.text
