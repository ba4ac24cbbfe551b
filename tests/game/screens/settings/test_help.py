"""How to play."""

import pytest


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--size", "3"], "Put the numbers in order"),
        (["--level", "courtyard"], "A block with screws never moves."),
        (["--level", "japan"], "Make the board look like this goal."),
        (["--level", "klotski"], "bring it to the opening"),
        (["--level", "gridlock"], "only forwards and backwards"),
    ],
)
def test_help_explains_the_puzzle_in_hand(launch, words, said):
    player = launch(*words)
    player.click("Menu", "How to play")
    assert said in player.text
    assert ("numbers in order" in player.text) == ("--size" in words)
