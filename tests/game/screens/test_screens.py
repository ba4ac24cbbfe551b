from copy import deepcopy

import pytest

import solver
from game.rules.game import Mark
from game.screens.search.step_through import EXAMPLE, StepThrough
from game.settings import Settings
from solver.tiles.cantor import rank
from tests.checks import HARDEST_3X3


def test_a_new_game_of_any_size_and_difficulty(launch):
    player = launch()
    player.click(
        "Size and difficulty",
        "More sizes, modes and unfinished games",
        "Size 5×2",
        "Easy",
        "Start 5×2",
    )
    player.settle()
    assert 8 <= solver.solve(player.game.board).moves <= 12
    player.press("0")
    player.settle()
    assert (player.title, player.game.origin.difficulty) == ("Slidewise 10×10 · 0 moves", "easy")


def test_records_and_the_review_of_a_past_game(launch):
    player = launch("--size", "3")
    start = player.game.board
    shortest = solver.solve(start).moves
    player.press("up" if start.blank < 6 else "down", "z")
    player.win()
    player.click("Records")
    player.settle()
    assert f"FEWEST MOVES {shortest + 2}" in player.text
    player.click("Game 1", "Review")
    player.settle()
    assert f"The shortest way from the start is {shortest} moves." in player.text
    assert "cost you 2 extra moves" in player.text
    player.click(player.pixel("Chart", 0.6), "Watch the best line")
    assert player.game.marks == {Mark.CONTINUED, Mark.SOLVER}
    assert player.game.puzzle.start != start
    player.until(lambda: player.game.solved, 0.2)
    assert player.game.history.moves == solver.solve(player.game.puzzle.start).moves


def test_the_editor(launch):
    player = launch("--board", "1 2 3/4 5 6/7 0 8")
    player.press("e")
    player.click(0, 1)
    assert "Not solvable" in player.text
    player.press("return")
    assert player.screen == "editor"
    player.drag(player.cell(0), player.cell(1))
    assert "Not solvable" not in player.text
    player.press("left", *"283164705")
    player.click("Spiral", "Play")
    assert (str(player.game.board), str(player.game.puzzle.goal)) == (
        "2 8 3/1 6 4/7 0 5",
        "1 2 3/8 0 4/7 6 5",
    )
    assert player.game.marks == {Mark.TYPED, Mark.CUSTOM_GOAL}


@pytest.mark.parametrize(("typo", "why"), [("3", "typed already"), ("17", "tiles are 1 to 15")])
def test_a_typo_in_the_editor_shows_until_the_board_is_whole(launch, typo, why):
    def type_in(numbers):
        player.press(*("space" if key == " " else key for key in numbers))

    player = launch("--size", "4")
    player.press("e")
    type_in(f"5 1 2 4 9 6 3 {typo} 13 10 7 11 0 14 15 12 ")
    assert f"{typo} was left out at row 2, column 4" in player.text
    assert why in player.text
    assert "Solvable" not in player.text
    player.click(7)
    type_in("8 13 10 7 11 0 14 15 12 ")
    assert "left out" not in player.text
    player.click("Play")
    assert str(player.game.board) == "5 1 2 4/9 6 3 8/13 10 7 11/0 14 15 12"


def test_a_pasted_board_is_told_of_a_custom_goal(launch):
    player = launch("--size", "3", "--goal", "spiral")
    for board in (HARDEST_3X3, "1 2 3/4 5 6/8 7 0"):  # refused, then accepted
        player.paste(board)
        assert "custom goal still holds" in player.text
    player.press("3")
    player.paste(HARDEST_3X3)
    assert "custom goal" not in player.text


def test_the_race_and_watching_a_row(launch):
    player = launch("--board", HARDEST_3X3)
    player.press("f")
    player.settle()
    assert player.text.count("31 moves · proved") == 3
    player.click("guided")
    assert "Not proved shortest" in player.text
    player.press("end", "escape")
    assert (player.screen, player.game.history.moves) == ("search", 0)


def test_racing_after_a_win_uses_the_games_start(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.win()
    player.press("f")
    player.settle()
    player.click("astar")
    player.until(lambda: player.game.solved, 0.2)
    assert player.title == "Slidewise 3×3 · 2 moves · solved"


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
    player.click("Watch BFS step by step")
    assert f"{rank(player.game.puzzle.start.tiles):,}" in player.text
    player.press("space")
    player.until(lambda: "12 13 14 15" in player.text.partition("ZERO-POSITION")[2][:60], 0.3)


def test_the_steps_stop_where_memory_would_run_out_and_say_why(launch, monkeypatch):
    monkeypatch.setattr("game.screens.search.step_through.MOST_BOARDS", 3000)
    player = launch("--seed", "1")
    player.press("ctrl+b", "+", "+", "space")
    player.until(lambda: "Memory would run out" in player.text, 0.1)
    assert Mark.SOLVER not in player.game.marks


def test_the_menu_is_short_and_can_quit(launch):
    player = launch()
    player.click("Menu")
    assert len([spot for spot in player.app.ui.hotspots if spot.activate]) == 10
    player.click("Quit")
    player.frame()
    assert not player.app.running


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
