from game.screens.maker.draft import Draft
from solver.board import Size
from solver.notation import read_puzzle
from tests.checks import HARDEST_3X3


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
