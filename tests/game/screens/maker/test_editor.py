"""Making a board in the editor."""

import pytest

from game.rules.game import Mark
from game.screens.maker.draft import Draft
from solver.board import Size
from solver.notation import read_puzzle
from tests.checks import HARDEST_3X3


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


def test_typing_a_board_into_a_draft():
    draft = Draft(read_puzzle(HARDEST_3X3))
    draft.resize(Size(4, 4))
    for character in "13 6 8 12 15 14 16 10 11 7 4 5 9 1 3 2":
        draft.enter() if character == " " else draft.type_digit(character)
    assert str(draft.board) == "13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2"
    draft.type_digit("5")
    draft.type_digit("5")
    assert draft.slip == "5 was left out at row 1, column 2: it was typed already."
    assert draft.cursor == 1
