import json

import pytest

from tests.checks import HARDEST_3X3
from tests.game.screens.common import NEAR

START, GOAL = "1 2 3/4 0 5/7 8 6", "1 2 3/0 4 5/7 8 6"


@pytest.mark.parametrize(
    "text", [f"{START}\n{GOAL}", json.dumps({"start": START, "goal": GOAL}).encode()]
)
def test_a_pasted_or_dropped_goal_is_used(launch, text):
    player = launch("--size", "4")
    player.app.screens.screen.paste(text)
    assert (str(player.game.board), str(player.game.puzzle.goal)) == (START, GOAL)


def test_directions_that_name_the_blanks_way(launch):
    player = launch("--board", "1 2 3/4 5 6/0 7 8")
    player.paste("RR")
    assert "the way that the blank moves" in player.text
    player.until(lambda: player.game.solved, 0.2)


def test_directions_that_are_legal_both_ways_name_the_tiles_way(launch):
    player = launch("--board", START)
    player.paste("R")
    assert str(player.game.board) == GOAL
    assert "the blank moves" not in player.text


@pytest.mark.parametrize(
    "text",
    ["←↑", "left, up", "Tiles to move: 5 6", "5 6", "[5, 6]\n", b"Tiles to move:\r\n5\r\n6\r\n"],
)
def test_moves_as_arrows_words_or_tiles(launch, text):
    player = launch("--board", START)
    player.app.screens.screen.paste(text)
    player.until(lambda: player.game.solved, 0.2)
    assert player.game.history.moves == 2


def test_labelled_tiles_are_played_up_to_an_illegal_one(launch):
    player = launch("--board", START)
    player.paste("Tiles to move: 4 6 5")
    assert str(player.game.board) == GOAL
    assert "Move 2 is illegal: tile 6" in player.text


@pytest.mark.parametrize("text", ["4 6 5", "4 1 2/4", "4 1 2 3 5 6"])
def test_numbers_that_may_be_meant_as_a_board_are_not_played(launch, text):
    player = launch("--board", START)
    player.paste(text)
    assert str(player.game.board) == START
    assert "Nothing has changed" in player.text


def test_a_board_that_is_also_legal_as_moves_needs_the_label_to_be_played(launch):
    player = launch("--board", START)
    player.paste("Tiles to move: 4 1 2 3")
    player.until(lambda: str(player.game.board) == "2 3 0/1 4 5/7 8 6", 0.2)
    player.paste("1 3 2/4 0 5/7 6 8")
    player.paste("4 1 3 2")
    assert str(player.game.board) == "0 1/3 2"


def test_a_pasted_latex_matrix(launch):
    player = launch("--size", "4")
    player.paste(r"\begin{pmatrix} 1 & 2 & 3 \\ 4 & & 5 \\ 7 & 8 & 6 \end{pmatrix}")
    assert str(player.game.board) == START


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


def test_a_pasted_board_is_told_of_a_custom_goal(launch):
    player = launch("--size", "3", "--goal", "spiral")
    for board in (HARDEST_3X3, "1 2 3/4 5 6/8 7 0"):  # refused, then accepted
        player.paste(board)
        assert "custom goal still holds" in player.text
    player.press("3")
    player.paste(HARDEST_3X3)
    assert "custom goal" not in player.text
